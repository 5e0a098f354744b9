"""What a name means where it is written, in a pack that joins others.

A joined site's tables, variables and functions are declared under full names, such as
`shop__cart`. Code keeps the text that its author wrote, and its file says which site's scope it
is in. The compiler looks each name up in that scope, and then in those around it.
"""

import ast
from collections.abc import Collection, Mapping

from simdom.pack.model import JoinedSite
from simdom.pack.patterns import JOINT
from simdom.pack.trees.tree import Code
from simdom.pack.types import Type, read_declaration

SitePath = tuple[str, ...]  # from the pack, which is (), to a site that it joins


def full_name(path: SitePath, name: str) -> str:
    return JOINT.join((*path, name))


class Scopes:
    def __init__(self, joined: Mapping[str, JoinedSite]) -> None:
        self.sites = {tuple(path.split(".")): site for path, site in joined.items()}

    def path_of(self, file: str) -> SitePath:
        """The site that a file belongs to."""
        path: SitePath = ()
        steps = file.split("/")
        for folder, name in zip(steps[::2], steps[1::2], strict=False):
            if folder != "sites" or (*path, name) not in self.sites:
                break
            path = (*path, name)
        return path

    def owner(self, name: str, path: SitePath, is_called: bool = False) -> SitePath | None:
        """The nearest joined site that declares `cart`, or the one that `shop.cart` names."""
        *guests, own = name.split(".")
        for depth in reversed(range(len(path) + 1)):
            site = self.sites.get(found := (*path[:depth], *guests))
            if site and (own in site.functions or (own in site.values and not is_called)):
                return found
        return None

    def look_up(self, name: str, file: str) -> str:
        """The full name for one that is written in a file."""
        owner = self.owner(name, self.path_of(file))
        return full_name(owner, name.rpartition(".")[2]) if owner else name

    def declaration(self, code: Code, tables: Collection[str]) -> tuple[Type, ast.expr | None]:
        """Read `type` or `type = default`."""
        return read_declaration(code.text, tables, lambda tree: self.resolve(tree, code.file))

    def resolve(self, tree: ast.AST, file: str) -> None:
        """Give full names throughout a syntax tree, in place."""
        if self.sites:
            _Resolver(self, self.path_of(file)).visit(tree)


class _Resolver(ast.NodeTransformer):
    """A local with the name of a site's variable takes the same full name, and so hides it."""

    def __init__(self, scopes: Scopes, path: SitePath) -> None:
        self.scopes, self.path = scopes, path

    def name(self, name: str, path: SitePath) -> str:
        return full_name(self.scopes.owner(name, path) or (), name)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        node.id = self.name(node.id, self.path)
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.arg = self.name(node.arg, self.path)
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.name = self.name(node.name, self.path)
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if owner := self.scopes.owner(_dotted(node), self.path):
            return ast.copy_location(ast.Name(full_name(owner, node.attr), node.ctx), node)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = _dotted(node.func)
        if owner := self.scopes.owner(called, self.path, is_called=True):
            for keyword in node.keywords:  # these name its parameters, and not columns
                keyword.arg = keyword.arg and self.name(keyword.arg, owner)
        self.generic_visit(node)
        if not owner and isinstance(node.func, ast.Name) and called.isidentifier():
            node.func.id = called  # a site's variable does not hide a built-in function
        match node:
            case ast.Call(ast.Name("at"), [ast.Constant(str(page)) as given]):
                given.value = "/".join((*self.path, page))
        return node


def _dotted(node: ast.expr) -> str:
    """`a` or `a.b`, and otherwise nothing."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name(site), name):
            return f"{site}.{name}"
    return ""
