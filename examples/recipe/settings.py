"""Every choice that the recipe makes, for one GPU and for a CPU."""

from dataclasses import dataclass
from typing import Any

from simdom.rollout import Prompt


@dataclass(frozen=True, kw_only=True)
class Setting:
    model: str
    device: str
    attention: str
    frozen_layers: int  # the lowest, which stay as they are, as the embedding does
    recomputes: bool  # activations in the backward pass, to save memory

    packs: list[str]
    held_out: list[str]  # packs that are only tested on
    options: dict[str, Any]  # the Simulator's
    weights: dict[str, float]
    prompt: Prompt
    reply_tokens: int
    max_tokens: int  # of a prompt with its reply

    demonstrations: int
    reasons: bool
    slips: float
    imitation_batch: int
    imitation_accumulation: int
    imitation_rate: float

    updates: int
    groups: int  # in an update
    group: int
    grpo_rate: float
    validate_every: int

    in_flight: int
    instances: int  # of each template, in a test in the simulator
    held_out_instances: int  # the same for a held-out pack, also in Chromium


GPU = Setting(
    model="Qwen/Qwen2.5-1.5B-Instruct",
    device="cuda",
    attention="sdpa",
    frozen_layers=0,
    recomputes=True,
    packs=["shop", "mail", "forum", "tracker", "stays", "flights", "backoffice", "widgets"],
    held_out=["bank", "wiki"],
    options={"view": "compact"},
    weights={"widgets": 1},  # naming one pack gives each the same share
    prompt=Prompt(),
    reply_tokens=1024,
    max_tokens=32_768,
    demonstrations=4000,
    reasons=True,
    slips=0.1,
    imitation_batch=2,
    imitation_accumulation=16,
    imitation_rate=2e-5,
    updates=200,
    groups=8,
    group=8,
    grpo_rate=2e-6,
    validate_every=25,
    in_flight=32,
    instances=2,
    held_out_instances=1,
)

BASIC_CONTROLS = (
    *("named_button", "buttons_in_order", "named_tab", "close_dialog", "tick_one", "tick_several"),
    *("pick_radio", "pick_from_dropdown", "type_value", "set_password", "sign_in"),
)
CPU = Setting(
    model="HuggingFaceTB/SmolLM2-135M-Instruct",
    device="cpu",
    attention="eager",  # its backward pass is the faster one on short sequences
    frozen_layers=10,
    recomputes=False,
    packs=["widgets"],
    held_out=["login"],
    options={"view": "compact"},
    weights=dict.fromkeys(BASIC_CONTROLS, 5),
    # Every page is kept, so each prompt extends the last, and an episode is one sample.
    prompt=Prompt(system="Use the page.", turn="$notes$observation", pages=100),
    reply_tokens=40,
    max_tokens=8192,
    demonstrations=1700,
    reasons=False,
    slips=0,
    imitation_batch=4,
    imitation_accumulation=1,
    imitation_rate=3e-4,
    updates=12,
    groups=8,
    group=6,
    grpo_rate=2e-5,
    validate_every=12,
    in_flight=48,
    instances=2,
    held_out_instances=10,
)
SETTINGS = {"gpu": GPU, "cpu": CPU}
