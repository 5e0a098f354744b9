import pytest

from simdom.pack.problems import Mistake
from simdom.pack.types import Type, read_declaration


@pytest.mark.parametrize(
    "text", ["int", "users | None", "list[tuple[text, money]]", "set[date] | None"]
)
def test_a_type_prints_as_it_is_written(text):
    assert str(read_declaration(text, ["users"])[0]) == text


def test_a_declaration_may_have_a_default():
    type_, default = read_declaration("None | str = 'a'", [])
    assert (type_, default.value) == (Type("text", optional=True), "a")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user", "did you mean 'users'"),
        ("string", "did you mean 'text'"),
        ("list", "needs the type of its items"),
        ("int | text", "joins one type with None"),
        ("int; x = 1", "is not a declaration"),
        ("list[" * 20 + "int" + "]" * 20, "nested more than"),
    ],
)
def test_mistakes_say_the_way_out(text, message):
    with pytest.raises(Mistake, match=message):
        read_declaration(text, ["users"])
