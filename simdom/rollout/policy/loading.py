"""From what a user calls a policy to the policy, and to what a store says of it."""

import os
import runpy
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from simdom.rollout.policy.asking import SCRIPTS
from simdom.rollout.policy.endpoint import KEY_VARIABLE, Endpoint

Policy = str | Callable


def resolve(policy: Policy) -> Policy:
    """`module:function` and `file.py:function` are loaded. Other policies stay as they are."""
    if callable(policy) or policy in SCRIPTS:
        return policy
    if "://" in str(policy):
        raise ValueError("an endpoint needs a model's name: use --model, or Endpoint(url, model)")
    place, _, name = str(policy).rpartition(":")
    if not place:
        kinds = f"{', '.join(SCRIPTS)}, module:function, file.py:function or an endpoint's URL"
        raise ValueError(f"there is no policy {policy!r}; use {kinds}")
    is_file = place.endswith(".py")
    sys.path.append(os.path.dirname(os.path.abspath(place)) if is_file else os.getcwd())
    try:
        members = runpy.run_path(place) if is_file else vars(import_module(place))
    except ImportError as error:
        raise ValueError(f"the policy {policy!r} cannot be loaded: {error}") from None
    if not callable(members.get(name)):
        raise ValueError(f"{place} has no function {name!r}")
    return members[name]


def name_of(policy: Policy) -> str:
    if isinstance(policy, Endpoint):
        return policy.model
    unnamed = policy if isinstance(policy, str) else type(policy).__qualname__
    return getattr(policy, "__qualname__", unnamed)


def described(policy: Policy) -> dict[str, Any]:
    if isinstance(policy, Endpoint):
        return {"name": name_of(policy), "endpoint": policy.settings(), "seal": policy.seal()}
    return {"name": name_of(policy)} | ({} if isinstance(policy, str) else {"function": True})


def recalled(description: dict[str, Any]) -> Policy:
    """A store is data, so it never names code to run, nor a new place to send a key."""
    if "endpoint" in description:
        endpoint = Endpoint(**description["endpoint"])
        if endpoint.seal() not in ("", description.get("seal")):
            raise ValueError(
                f"this run did not begin with the key in {KEY_VARIABLE}; unset it, or "
                f"if {endpoint.url!r} may have it, give that again with --policy and --model"
            )
        return endpoint
    if description["name"] in SCRIPTS and "function" not in description:
        return description["name"]
    raise ValueError(f"this run's policy was {description['name']}; give it again with --policy")


def has_tools(description: dict[str, Any]) -> bool:
    return bool(description.get("endpoint", {}).get("tools"))
