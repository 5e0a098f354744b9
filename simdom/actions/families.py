"""How open model families mark their reasoning and their tool calls, as chat templates have it."""

from dataclasses import dataclass
from enum import IntEnum


class Role(IntEnum):
    """What a mark does."""

    FRAME = 0  # only divides a message
    END = 1  # the same, and it may end the reply
    CALLS = 2  # what follows is calls, in a syntax that any reply may use
    CALL = 3  # opens a call in the family's own syntax
    REASONING = 4
    REASONING_END = 5  # where the prompt opened the reasoning
    BARE_REASONING = (
        6  # a word that opens reasoning if its end is there, or a sentence clings to it
    )


@dataclass(frozen=True)
class CallSyntax:
    """A call is an opener, a name, anything up to `name_end`, and a JSON object or raw arguments.

    A raw argument is `key`, a name, anything up to `value`, and the text up to `value_end`.
    """

    openers: tuple[str, ...]
    name_end: str = "{"
    key: str = ""
    value: str = ""
    value_end: str = ""
    end: str = ""
    pads: bool = False  # a value stands on lines of its own


def _invoke(prefix: str) -> CallSyntax:
    return CallSyntax(
        (f'<{prefix}invoke name="',), ">", f'<{prefix}parameter name="', ">",
        f"</{prefix}parameter>", f"</{prefix}invoke>",
    )  # fmt: skip


CALL_SYNTAXES = {
    "Qwen, Llama": CallSyntax(
        ("<function=",), ">", "<parameter=", ">", "</parameter>", "</function>", pads=True
    ),
    "GLM": CallSyntax(
        ("<tool_call>",), "", "<arg_key>", "<arg_value>", "</arg_value>", "</tool_call>"
    ),
    "DeepSeek V3": CallSyntax(
        ("<｜tool▁call▁begin｜>", "<｜tool▁call▁begin｜>function<｜tool▁sep｜>"), end="```"
    ),
    "DeepSeek V3.2": _invoke("｜DSML｜"),
    "DeepSeek V4.1": _invoke("｜DSML｜ "),
    "gpt-oss": CallSyntax(("to=functions.", "<|channel|>analysis to=functions.")),
    "Gemma": CallSyntax(("<|tool_call>call:",), value_end='<|"|>', end="<tool_call|>"),
    "FunctionGemma": CallSyntax(
("<start_function_call>call:",), value_end="<escape>", end="<end_function_call>"),
    "Mistral": CallSyntax(("[TOOL_CALLS]",)),
    "Kimi K2": CallSyntax(("<|tool_call_begin|>",)),
    "Kimi K3": CallSyntax(
        ('<|open|>call tool="',), "<|sep|>", '<|open|>argument key="', "<|sep|>",
        "<|close|>argument<|sep|>", "<|close|>call<|sep|>",
    ),
    "MiniMax M2": _invoke(""),
}  # fmt: skip

# Those that a prompt may open. <think> and its like are words of the vocabulary.
_REASONING = {
    "[THINK]": "[/THINK]",
    "<|channel>thought": "<channel|>",
    "◁think▷": "◁/think▷",
    "<|open|>think<|sep|>": "<|close|>think<|sep|>",
    "<mm:think>": "</mm:think>",
}
_SECTIONS = (
    "｜DSML｜function_calls", "｜DSML｜tool_calls", "｜DSML｜ calls", "minimax:tool_call",
    "function_calls",
)  # fmt: skip
_FRAMES = (
    "<|start|>assistant", "<|channel|>final", "<|channel|>commentary", "<|message|>",
    "<|constrain|>json", "<|python_tag|>", "<|python_start|>", "<|python_end|>",
    "<｜tool▁calls▁begin｜>", "<｜tool▁call▁end｜>", "<｜tool▁calls▁end｜>",
    "<|tool_calls_section_begin|>", "<|tool_call_end|>", "<|tool_calls_section_end|>",
    "<|tool_call_start|>", "<|begin_of_box|>", "<|end_of_box|>", "<|close|>message<|sep|>",
    *(f"<|{side}|>{part}<|sep|>" for side in ("open", "close") for part in ("response", "tools")),
    *(f"<{slash}{section}>" for slash in ("", "/") for section in _SECTIONS),
)  # fmt: skip
_ENDS = (
    "<|im_end|>", "<|endoftext|>", "</s>", "<eos>", "<|eot_id|>", "<|eom_id|>", "<|eot|>",
    "<|eom|>", "<｜end▁of▁sentence｜>", "<|end|>", "<|call|>", "<|return|>", "<end_of_turn>",
    "<turn|>", "<|tool_response>", "<|observation|>", "<|user|>", "<|end_of_msg|>",
    "<start_function_response>",
)  # fmt: skip


def marks() -> list[tuple[str, Role, str | CallSyntax]]:
    """Each mark with its role, and its closer or its syntax. The longest come first."""
    listed: list[tuple[str, Role, str | CallSyntax]] = [
        *((text, Role.FRAME, "") for text in _FRAMES),
        *((text, Role.END, "") for text in _ENDS),
        *((text, Role.CALL, call) for call in CALL_SYNTAXES.values() for text in call.openers),
        ("[TOOL_CALLS]", Role.CALLS, ""),
        *((opener, Role.REASONING, closer) for opener, closer in _REASONING.items()),
        *((closer, Role.REASONING_END, "") for closer in _REASONING.values()),
        ("<|channel|>analysis", Role.REASONING, "<|end|>"),
        # What is left of gpt-oss's channels when a server drops special tokens.
        ("analysis", Role.BARE_REASONING, "assistantfinal"),
        ("analysis", Role.BARE_REASONING, "assistantcommentary"),
        ("analysis", Role.BARE_REASONING, ""),
    ]
    return sorted(listed, key=lambda mark: -len(mark[0].encode()))
