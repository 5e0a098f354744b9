"""The YAML files and functions of one folder, which is a pack or a part from the library."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import partial
from typing import Any, TypeVar

from xxhash import xxh3_128_hexdigest

from simdom.pack.files import Files, decode
from simdom.pack.guardrails import Guardrails
from simdom.pack.locate import SITE_FILES
from simdom.pack.model import FORMAT, OtherWordings, SharedRules, Site, Task, Transition
from simdom.pack.problems import Mistake, PackError, Problem
from simdom.pack.stages import Stages
from simdom.pack.trees.tree import Code
from simdom.pack.yaml.loading import LARGEST, read_yaml
from simdom.pack.yaml.reading import ProblemSink, misfit, read_model
from simdom.pack.yaml.stored import read_value, write_value
from simdom.pack.yaml.written import Items, Scalar, Section, Written, is_null

Shape = TypeVar("Shape", Items, Section)

_SUFFIXES = (".yaml", ".yml")
_ONE_FILE = ("site", "guardrails")
_ANY_NUMBER = ("transitions", "tasks", "experts", "wordings")
_REQUIRED = {
    "format": f"add `format: {FORMAT}`",
    "hosts": "add `hosts: [shop.example]`, say",
    "routes": "add `routes: {/: home.html}`, say",
}


class Declarations:
    """Each reader reports what is broken, and gives the rest."""

    def __init__(self, files: Files, problems: list[Problem], stages: Stages) -> None:
        self.files = files
        self.stages = stages
        self.problems = problems
        self.report = ProblemSink(problems, files.prefix + SITE_FILES[0], 1)

    def site(self) -> Site | None:
        """The site of a whole pack, unless there is none that this version can read."""
        if not self._names("site"):
            advice = "add one, or name the folder that holds the pack's"
            self.problems.append(Problem(SITE_FILES[0], 0, "the folder has no such file", advice))
        for given in self._read("site", Section, empty_too=True):
            version = given.get("format")
            if isinstance(version, Scalar) and version.isdecimal() and float(version) > FORMAT:
                cause = f"this pack has format {version}, and this simdom reads up to {FORMAT}"
                self.report.add(version, cause, "upgrade simdom")
                return None
            written = [key.lower() for key, value in given.items() if not is_null(value)]
            for key, advice in _REQUIRED.items():
                if not get_close_matches(key, written, cutoff=0.75):
                    self.report.add(given, f"{key!r} is missing", advice)
            return read_model(Site, given, self.report)
        return None

    def site_fragment(self) -> Site:
        given: object = next(self._read("site", Section), {})
        return read_model(Site, given, self.report) or Site()

    def guardrails(self) -> Guardrails:
        given: object = next(self._read("guardrails", Section), {})
        return read_model(Guardrails, given, self.report) or Guardrails()

    def transitions(self) -> list[Transition]:
        given = [entry for entries in self._read("transitions", Items) for entry in entries]
        return [found for entry in given if (found := read_model(Transition, entry, self.report))]

    def tasks(self) -> dict[str, Task]:
        tasks = {}
        for name, body in self._named("tasks"):
            if name == "explore" or "/" in name:
                cause = f"a task cannot be called {str(name)!r}"
                self.report.add(name, cause, "choose a name without /, other than explore")
            elif not isinstance(body, Section):
                self.report.add(body, *misfit(body, "a task", "`goal:` and its other keys"))
            elif task := read_model(Task, Section({**body, "name": name}).at(name), self.report):
                tasks[str(name)] = task
        return tasks

    def experts(self) -> dict[str, SharedRules]:
        """Rules that are broken are left out but their name stays, for the tasks that use it."""
        experts = {}
        for name, body in self._named("experts"):
            shared = None
            if isinstance(body, Items) or (isinstance(body, Section) and "rules" in body):
                shared = read_model(SharedRules, body, self.report)
            else:
                wanted = "a list of rules, or `takes` and `rules`"
                self.report.add(body, *misfit(body, repr(str(name)), wanted))
            experts[str(name)] = shared or SharedRules(rules=[])
        return experts

    def wordings(self) -> list[OtherWordings]:
        entries = (Section(label=k, others=v).at(k) for k, v in self._named("wordings"))
        return [
            found for each in entries if (found := read_model(OtherWordings, each, self.report))
        ]

    def functions(self) -> list[Code]:
        """The text of functions.py and of functions/*.py, which is parsed and never run."""
        inside = [name for name in self.files.under("functions") if name.endswith(".py")]
        found = []
        for name in [*self.files.under("functions.py"), *inside]:
            file = self.files.prefix + name
            try:
                found.append(Code(decode(self.files.read(name, LARGEST), file), file, 1))
            except Mistake as mistake:
                self.problems.append(mistake.at(file, 0))
            except PackError as error:
                self.problems += error.problems
        return found

    def check_file_names(self) -> None:
        """A misnamed file would be passed over in silence, and the pack would seem to work."""
        for name in self.files.paths:
            top, inside, _ = name.partition("/")
            stem = top if inside else top.partition(".")[0]
            kinds = _ANY_NUMBER if inside else _ONE_FILE + _ANY_NUMBER
            if not any(suffix in name.lower() for suffix in _SUFFIXES):
                continue
            for meant in get_close_matches(stem.lower(), kinds, n=1, cutoff=0.85):
                if not self._names(meant):
                    advice = f"call it {meant}.yaml, or put it in {meant}/"
                    advice = advice if meant in _ANY_NUMBER else f"call it {meant}.yaml"
                    self.problems.append(Problem(name, 0, "this file is never read", advice))

    def _named(self, kind: str) -> Iterator[tuple[Scalar, Any]]:
        seen: dict[str, Scalar] = {}
        for section in self._read(kind, Section):
            for name, body in section.items():
                assert isinstance(name, Scalar)
                if (first := seen.setdefault(name, name)) is name:
                    yield name, body
                else:
                    cause = f"{str(name)!r} is already given at {first.file}:{first.line}"
                    self.report.add(name, cause, "remove or rename one")

    def _names(self, kind: str) -> list[str]:
        names = [name for suffix in _SUFFIXES for name in self.files.under(kind + suffix)]
        if kind in _ANY_NUMBER:
            inside = self.files.under(kind)
            names += [n for n in inside if n.lower().endswith(_SUFFIXES) or n in self.files.refused]
        return names

    def _parse(self, data: bytes, file: str) -> Written | None:
        parse = partial(read_yaml, data, file, self.problems)
        inputs = "yaml", file, xxh3_128_hexdigest(data)
        return self.stages.result(lambda: inputs, parse, self.problems, write_value, read_value)

    def _read(self, kind: str, shape: type[Shape], empty_too: bool = False) -> Iterator[Shape]:
        names = self._names(kind)
        if kind in _ONE_FILE and len(names) > 1:
            self.problems.append(Problem(names[1], 0, f"there is a {names[0]} too", "keep one"))
        for name in names:
            file = self.files.prefix + name
            try:
                value = self._parse(self.files.read(name, LARGEST), file)
            except Mistake as mistake:
                self.problems.append(mistake.at(file, 0))
                continue
            if isinstance(value, shape):
                yield value
            elif value is not None and (empty_too or not is_null(value)):
                wanted = "`- ` before each entry" if shape is Items else "`name: ...` entries"
                self.report.add(value, *misfit(value, "this file", wanted))
