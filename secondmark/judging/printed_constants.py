"""Tell, without running it, whether a program only prints a constant.

The test follows the statements that are sure to run, and tracks which values are still literals. Whatever it does not
understand counts as computed, since a false accusation throws away a sound vote.
"""

import ast
import math
import re
import warnings
from collections import ChainMap
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from secondmark.records.receipt import RESULT_MARK

_MOST_CHARACTERS = 100_000
_MOST_STEPS = 20_000
_FILE = "<receipt>"
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_GROUPING = re.compile(r"(?<=\d)[,_](?=\d{3})")
_WORD = re.compile(r"[^\W\d_]+")
_NUMERAL = re.compile(r"\s*-?\d+(?:[./]\d+)?\s*")
_HIDDEN_STORES = re.compile(r"global|nonlocal|:=|exec|vars|locals|yield")
_EXITS = re.compile(r"(?:exit|quit)\(|SystemExit")

# Calls that hand on a value in another type or spelling. One that changes it, as `round(2.46, 1)` does, is told by
# its output, which the literals then do not spell.
_NUMBER_WRAPPERS = {"int", "float", "round", "Decimal", "Integer", "Float", "S", "N", "mpf", "float64", "int64"}
_NUMBER_WRAPPERS |= {"sympify", "simplify", "nsimplify", "eval", "Fraction", "Rational"}
_TEXT_WRAPPERS = {"str", "repr", "format", "latex"}
_TEXT_METHODS = {"format", "join", "strip", "lstrip", "rstrip"}


class _Text(NamedTuple):
    """A string built from these values, in this order."""

    parts: list[object]


class _Number(NamedTuple):
    """A number that is not an `int` or a `float`, such as a fraction."""

    spelling: str


class _Collection(NamedTuple):
    items: dict[object, object]
    """By position or key."""
    as_of: int | None
    """For a mutable one, the `_Trace.effects` at which it was known to hold these items."""


class _Closure(NamedTuple):
    node: ast.FunctionDef | ast.Lambda
    scope: "_Scope"


class _Return(NamedTuple):
    value: object


class _UnknownError(Exception):
    """The program is too tangled to follow."""


_Scope = ChainMap[str, object]
_COMPUTED = object()


@lru_cache(maxsize=8)
def syntax_of(program: str) -> ast.Module | None:
    """The program's tree, which nobody may change; None if it is too long or does not parse."""
    # A stray backslash in a program is no reason for a warning in the worker's log.
    warnings.filterwarnings("ignore", module=_FILE)
    try:
        return ast.parse(program.removeprefix("\ufeff"), _FILE) if len(program) <= _MOST_CHARACTERS else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=1024)
def prints_constant(program: str, result: str, marks: int) -> bool:
    """Whether `result`, from an output with `marks` result lines, is a literal that no computation chose."""
    if (tree := syntax_of(program)) is None:
        return False
    try:
        trace = _Trace(tree, program)
        trace.block(tree.body, ChainMap({"__name__": "__main__"}))
    except (_UnknownError, ValueError, RecursionError, MemoryError):
        return False
    printed = "".join(trace.printed)
    if marks:
        # With as many marks as the output has, the last one that was sure to be printed is the last of all.
        if trace.may_be_overruled or printed.count(RESULT_MARK) != marks:
            return False
        printed = printed.rpartition(RESULT_MARK)[2].partition("\n")[0]
    return "\0" not in printed and _spells(printed, result)


def _spells(literals: str, result: str) -> bool:
    def numbers(text: str) -> set[Decimal]:
        return set(map(Decimal, _NUMBER.findall(_GROUPING.sub("", text))))

    words = set(_WORD.findall(result)) - {"frac", "Fraction", "Decimal"}
    return bool(literals.strip()) and numbers(result) <= numbers(literals) and words <= set(_WORD.findall(literals))


class _Trace:
    """Walks a program without running it. `printed` gathers its sure output, with NUL for each computed value."""

    def __init__(self, tree: ast.Module, program: str) -> None:
        self.printed: list[str] = []
        self.may_be_overruled = False
        self.effects = 0
        """Counts the steps that might have changed a list or a dictionary."""
        self._steps = 0
        self._exits = bool(_EXITS.search(program))
        self._unstable: set[str] = set()
        for node in ast.walk(tree) if _HIDDEN_STORES.search(program) else ():
            match node:
                case ast.Global(names) | ast.Nonlocal(names):
                    self._unstable.update(names)
                case ast.NamedExpr(ast.Name(name)):
                    self._unstable.add(name)
                case ast.Name("exec" | "globals" | "vars" | "locals") | ast.Yield() | ast.YieldFrom():
                    raise _UnknownError

    def block(self, body: list[ast.stmt], scope: _Scope) -> _Return | None:
        for node in body:
            if returned := self._statement(node, scope):
                return returned
        return None

    def _statement(self, node: ast.stmt, scope: _Scope) -> _Return | None:
        match node:
            case ast.Assign(targets, value):
                found = self._value(value, scope)
                for target in targets:
                    self._assign(target, found, scope)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self._value(value, scope), scope)
            case ast.AugAssign(ast.Name(name) as target, operator, value):
                scope[name] = self._value(ast.BinOp(target, operator, value), scope)
                self.effects += 1
            case ast.Expr(value) | ast.Assert(value):
                self._value(value, scope)
            case ast.Return(value):
                return _Return(value and self._value(value, scope))
            case ast.FunctionDef(name, decorator_list=[]):
                scope[name] = _Closure(node, scope)
            case ast.Import(names) | ast.ImportFrom(_, names):
                scope.update({alias.asname or alias.name: _COMPUTED for alias in names})
            case ast.If(test, body, otherwise):
                if isinstance(chosen := self._value(test, scope), int | float | str):
                    return self.block(body if chosen else otherwise, scope)
                return self._skip(node, scope)
            case ast.Try(body, _, otherwise, last) if not any(map(_may_fail, self._walk(*body))):
                return self.block([*body, *otherwise, *last], scope)
            case _:
                return self._skip(node, scope)
        return None

    def _skip(self, region: ast.AST, scope: _Scope) -> _Return | None:
        """Pass over a loop or a branch: all that it may assign, return or print is chosen by computation."""
        if self._exits:
            raise _UnknownError
        self.effects += 1
        returned = None
        for node in self._walk(region):
            match node:
                case (
                    ast.Name(name, ast.Store() | ast.Del())
                    | ast.FunctionDef(name)
                    | ast.ClassDef(name)
                    | ast.alias(asname=str(name))
                    | ast.MatchAs(name=str(name))
                ):
                    scope[name] = _COMPUTED
                case ast.Return() if not isinstance(region, ast.ClassDef | ast.FunctionDef):
                    returned = _Return(_COMPUTED)
                case ast.Constant(str(text)) if RESULT_MARK in text:
                    self.may_be_overruled = True
        return returned if len(scope.maps) > 1 else None

    def _assign(self, target: ast.expr, value: object, scope: _Scope) -> None:
        match target:
            case ast.Name(name):
                scope[name] = value
            case ast.Tuple(names) | ast.List(names) if list(items := self._items(value)) == list(range(len(names))):
                for name_node, item in zip(names, items.values(), strict=True):
                    self._assign(name_node, item, scope)
            case _:
                self._skip(target, scope)

    def _value(self, node: ast.expr, scope: _Scope) -> object:
        self._spend()
        match node:
            case ast.Name(name):
                return _COMPUTED if name in self._unstable else scope.get(name, _COMPUTED)
            case ast.Constant(value):
                return value
            case ast.BinOp(left, operator, right):
                first, second = self._value(left, scope), self._value(right, scope)
                if isinstance(first, str | _Text) and isinstance(operator, ast.Add):
                    return _Text([first, second])
                if isinstance(first, str | _Text) and isinstance(operator, ast.Mod):
                    return _filled(first, [second])
                return _COMPUTED
            case ast.Call():
                return self._call(node, scope)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                if isinstance(number := self._value(operand, scope), int | float):
                    return -number if isinstance(sign, ast.USub) else number
                return _COMPUTED
            case ast.JoinedStr(parts):
                return _Text([self._value(part, scope) for part in parts])
            case ast.FormattedValue(inner):
                return self._value(inner, scope)
            case ast.Tuple(elements) | ast.List(elements) | ast.Set(elements):
                items = dict[object, object](enumerate(self._value(element, scope) for element in elements))
                if any(isinstance(element, ast.Starred) for element in elements):
                    return _COMPUTED
                return _Collection(items, None if isinstance(node, ast.Tuple) else self.effects)
            case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
                pairs = zip(keys, values, strict=True)
                items = {self._value(key, scope): self._value(value, scope) for key, value in pairs if key}
                return _Collection(items, self.effects)
            case ast.Subscript(whole, ast.Constant(key)):
                return self._items(self._value(whole, scope)).get(key, _COMPUTED)
            case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
                return True
            case ast.Lambda():
                return _Closure(node, scope)
        self.effects += 1
        return _COMPUTED

    def _call(self, node: ast.Call, scope: _Scope) -> object:
        owner = self._value(node.func.value, scope) if isinstance(node.func, ast.Attribute) else None
        function = self._value(node.func, scope) if owner is None else None
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        given = [self._value(argument, scope) for argument in node.args]
        named = {keyword.arg: self._value(keyword.value, scope) for keyword in node.keywords}
        if isinstance(function, _Closure):
            if None not in named and not any(isinstance(argument, ast.Starred) for argument in node.args):
                return self._enter(function, given, named)
        elif isinstance(owner, str | _Text):
            if name in _TEXT_METHODS:
                return _filled(owner, [*given, *named.values()])
        elif name == "print" and "file" not in named:
            self._print([*(part for value in given for part in (value, " ")), named.get("end", "\n")])
            return None
        elif name == "write" and getattr(getattr(node.func, "value", None), "attr", None) == "stdout":
            self._print(given)
        elif name in _TEXT_WRAPPERS and given:
            return _Text([*self._spelling(given[0])])
        elif name in _NUMBER_WRAPPERS and given:
            return _wrapped_number(name, given)
        self.effects += 1
        return _COMPUTED

    def _enter(self, function: _Closure, given: list[object], named: dict[str | None, object]) -> object:
        signature = function.node.args
        positional = [argument.arg for argument in (*signature.posonlyargs, *signature.args)]
        others = [argument.arg for argument in (signature.vararg, signature.kwarg, *signature.kwonlyargs) if argument]
        scope = function.scope.new_child(dict.fromkeys(positional + others, _COMPUTED))
        for name, default in zip(reversed(positional), reversed(signature.defaults), strict=False):
            if isinstance(default, ast.Constant):
                scope[name] = default.value
        scope.update(zip(positional, given, strict=False))
        scope.update({name: value for name, value in named.items() if name in positional})
        if isinstance(function.node, ast.Lambda):
            return self._value(function.node.body, scope)
        returned = self.block(function.node.body, scope)
        return returned.value if returned else None

    def _print(self, values: list[object]) -> None:
        text = "".join(self._spelling(_Text(values)))
        self.printed.append(text)
        if RESULT_MARK in text:
            self.may_be_overruled = False

    def _spelling(self, value: object) -> Iterator[str]:
        self._spend(1 + len(value) // 50 if isinstance(value, str) else 1)
        if isinstance(value, _Text):
            for part in value.parts:
                yield from self._spelling(part)
        elif isinstance(value, _Number):
            yield value.spelling
        elif items := self._items(value):
            for key, item in items.items():
                yield from self._spelling(_Text([" ", key if isinstance(key, str) else "", " ", item, " "]))
        elif isinstance(value, int) and value.bit_length() > 10_000:
            raise _UnknownError
        else:
            yield str(value) if value is None or isinstance(value, str | int | float) else "\0"

    def _items(self, value: object) -> dict[object, object]:
        return value.items if isinstance(value, _Collection) and value.as_of in (None, self.effects) else {}

    def _walk(self, *regions: ast.AST) -> Iterator[ast.AST]:
        for region in regions:
            for node in ast.walk(region):
                self._spend()
                yield node

    def _spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise _UnknownError


def _filled(template: object, values: Iterable[object]) -> _Text:
    """Where in a template its values go is not followed, so they are put at the end of its result line."""
    if isinstance(template, str) and RESULT_MARK in template:
        before, mark, after = template.rpartition(RESULT_MARK)
        line, newline, rest = after.partition("\n")
        return _Text([before + mark + line, *(_Text([" ", value]) for value in values), newline + rest])
    return _Text([template, *(_Text([" ", value]) for value in values)])


def _wrapped_number(name: str, given: list[object]) -> object:
    match given:
        case [int(top), int(bottom)] if name in ("Fraction", "Rational"):
            # Lowest terms are worked out, unless the fraction was given in them.
            if max(abs(top), abs(bottom)) < 1 << 64 and math.gcd(top, bottom) == 1:
                return _Number(f"{top}/{bottom}")
        case [int() | float() | _Number() as number] | [int() | float() | _Number() as number, int()]:
            return number
        case [str(numeral)] if len(numeral) < 100 and _NUMERAL.fullmatch(numeral):
            return _Number(numeral)
    return _COMPUTED


def _may_fail(node: ast.AST) -> bool:
    """Whether this, in a `try`, could be the test that picks between two literal answers."""
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", None) != "print"
    return isinstance(node, ast.BinOp | ast.AugAssign | ast.Subscript | ast.Assert | ast.Raise | ast.Attribute)
