import json
import re

import pytest

from simdom.system.extras import MissingExtra, require


def test_an_installed_module_is_given():
    assert require("json", "any") is json


def test_a_missing_one_gives_the_command_that_installs_it():
    with pytest.raises(MissingExtra, match=re.escape('`pip install ".[far]"` in a clone')) as error:
        require("simdom_absent.part", "far")
    assert error.value.name == "simdom_absent"
