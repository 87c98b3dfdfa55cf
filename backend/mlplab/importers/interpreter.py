"""Follows Python's constants, loops, functions and classes through its syntax tree.

Nothing is executed: a call of anything that the text does not define is only noted.
"""

import ast
import operator
from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from mlplab.importers import library
from mlplab.importers.program import Program
from mlplab.importers.symbols import (
    MOST_ITEMS,
    Call,
    Class,
    Flow,
    Function,
    Instance,
    Scope,
    Sequential,
    Symbol,
)

_MOST_ITERATIONS = 300
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.eq,
    ast.IsNot: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: library.is_in,
    ast.NotIn: library.is_not_in,
}


class _Jump(Exception):
    """A `return`, `break` or `continue` on its way out."""

    def __init__(self, statement: ast.stmt, value: Any = None) -> None:
        self.statement, self.value = statement, value


class Interpreter(Program):
    def __init__(self, tree: ast.Module) -> None:
        super().__init__()
        self.epochs: int | None = None
        self.globals: Scope = ChainMap({"__name__": "__main__"})
        self._entered: set[ast.FunctionDef] = set()
        self._source = cache(lambda node: ast.unparse(node)[:60])
        functions = (each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef))
        self._training_names = {"backward"} | {
            each.name for each in functions if "backward" in self._names(each)
        }
        for statement in tree.body:
            with suppress(_Jump):  # The body of a function may have been pasted alone.
                self._statement(statement, self.globals)
        self.certain_calls = len(self.calls)
        """The later ones are from functions that the text never calls, such as a `main`."""
        for value in reversed(list(self.globals.values())):
            if isinstance(value, Function) and value.node not in self._entered:
                self.call(value, [], {})

    def call(self, callee: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        self.spend(1)
        if isinstance(callee, Function):
            return self._enter(callee, args, kwargs)
        if not isinstance(callee, Class):
            return library.call(self, callee, args, kwargs)
        instance = Instance(callee)
        if "__init__" in callee.members:
            self.call(library.attribute(instance, "__init__"), args, kwargs)
        else:  # A dataclass.
            instance.attributes = dict(zip(callee.members, args, strict=False)) | kwargs
        self.built.append(instance)
        return instance

    def _enter(self, function: Function, args: list[Any], kwargs: dict[str, Any]) -> Any:
        self._entered.add(function.node)
        signature, scope = function.node.args, function.scope.new_child()
        names = [each.arg for each in (*signature.posonlyargs, *signature.args)]
        defaults = dict(zip(reversed(names), reversed(signature.defaults), strict=False))
        for each, default in zip(signature.kwonlyargs, signature.kw_defaults, strict=True):
            defaults |= {each.arg: default} if default else {}
        args = [function.instance, *args] if function.instance else args
        scope.update({name: self._value(node, function.scope) for name, node in defaults.items()})
        scope.update(dict(zip(names, args, strict=False)) | kwargs)
        if signature.vararg:
            scope[signature.vararg.arg] = args[len(names) :]
        if signature.kwarg:
            scope[signature.kwarg.arg] = {k: v for k, v in kwargs.items() if k not in names}
        with self._under(None):
            try:
                self._block(function.node.body, scope)
            except _Jump as jump:
                return jump.value
        return None

    def _block(self, statements: list[ast.stmt], scope: Scope) -> None:
        for statement in statements:
            self.spend(1)
            self._statement(statement, scope)

    def _statement(self, node: ast.stmt, scope: Scope) -> None:
        match node:
            case ast.Assign(targets, value):
                result = self._value(value, scope)
                for target in targets:
                    self._assign(target, result, scope)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self._value(value, scope), scope)
            case ast.AugAssign(target, ast.Add(), value) if isinstance(
                self._value(target, scope), Sequential
            ):
                extend = library.attribute(self._value(target, scope), "extend")
                self.call(extend, [self._value(value, scope)], {})
            case ast.AugAssign(target, op, value):
                self._assign(target, self._value(ast.BinOp(target, op, value), scope), scope)
            case ast.Expr(value):
                result = self._value(value, scope)
                if isinstance(result, Flow) and library.is_in_place(result):
                    for name in self._names(value):
                        if scope.get(name) == Flow(result.steps[:-1]):
                            self.store(scope, name, result)
            case ast.FunctionDef(name):
                scope[name] = Function(node, scope)
            case ast.ClassDef(name, bases, _, body):
                parents = (self._value(base, scope) for base in bases)
                members = next(
                    (dict(each.members) for each in parents if isinstance(each, Class)), {}
                )
                inherited = Class(name, dict(members))
                self._block(body, scope.new_child({"__base__": inherited}).new_child(members))
                scope[name] = Class(name, members)
            case ast.ImportFrom(module, names):
                for each in names:  # Where two files are pasted, the one imports from the other.
                    scope.setdefault(each.asname or each.name, Symbol(f"{module}.{each.name}"))
            case ast.If(test, body, orelse):
                if (holds := self._truth(test, scope)) is None:
                    self._conditional_block(f"if {self._source(test)}", [*body, *orelse], scope)
                else:
                    self._block(body if holds else orelse, scope)
            case ast.For():
                self._loop(node, scope)
            case ast.While(test, body):
                self._conditional_block(f"while {self._source(test)}", body, scope)
            case ast.Match(subject, cases):
                body = [statement for each in cases for statement in each.body]
                self._conditional_block(f"match {self._source(subject)}", body, scope)
            case ast.With(_, body) | ast.Try(body):
                self._block(body, scope)
            case ast.Return(value):
                raise _Jump(node, value and self._value(value, scope))
            case ast.Break() | ast.Continue():
                raise _Jump(node)

    def _loop(self, node: ast.For, scope: Scope) -> None:
        items = self._value(node.iter, scope)
        is_training = (
            self._training_names & self._names(node) or "epoch" in self._source(node.target).lower()
        )
        if is_training and isinstance(items, range) and items.step == 1:
            self.epochs = self.epochs or len(items)
        if is_training or not isinstance(items, list | range) or len(items) > _MOST_ITERATIONS:
            source = f"for {self._source(node.target)} in {self._source(node.iter)}"
            self._assign(node.target, Symbol(self._source(node.target)), scope)
            return self._conditional_block(source, node.body, scope)
        for item in list(items):
            self._assign(node.target, item, scope)
            try:
                self._block(node.body, scope)
            except _Jump as jump:
                if isinstance(jump.statement, ast.Return):
                    raise
                if isinstance(jump.statement, ast.Break):
                    break
        return None

    def _names(self, node: ast.AST) -> set[str]:
        self.spend(len(inside := list(ast.walk(node))) // 20)
        return {getattr(each, "attr", getattr(each, "id", "")) for each in inside}

    def _conditional_block(self, condition: str, body: list[ast.stmt], scope: Scope) -> None:
        """Settings are picked up from it, but a network that depends on it is not to be known."""
        with self._under(condition):
            try:
                self._block(body, scope)
            except _Jump as jump:
                if isinstance(jump.value, Flow):
                    raise _Jump(jump.statement, jump.value.then(Call(condition))) from None

    @contextmanager
    def _under(self, condition: str | None) -> Iterator[None]:
        before, self.condition = self.condition, condition
        try:
            yield
        finally:
            self.condition = before

    def _assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                self.store(scope, name, value)
            case ast.Attribute(owner, name):
                if isinstance(instance := self._value(owner, scope), Instance):
                    self.store(instance.attributes, name, value)
            case ast.Subscript(owner, key):
                with suppress(TypeError, LookupError):
                    self._value(owner, scope)[self._value(key, scope)] = value
            case ast.Tuple(parts) | ast.List(parts):
                fits = isinstance(value, list) and len(value) == len(parts)
                for at, part in enumerate(parts):
                    self._assign(part, value[at] if fits else Symbol(self._source(part)), scope)

    def _truth(self, node: ast.expr, scope: Scope) -> bool | None:
        return library.truth(self._value(node, scope))

    def _value(self, node: ast.expr, scope: Scope) -> Any:
        self.spend(1)
        try:
            return self._evaluate(node, scope)
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError):
            return Symbol(self._source(node))

    def _evaluate(self, node: ast.expr, scope: Scope) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return scope[name]
            case ast.Call(ast.Name("super")):
                return Instance(scope["__base__"], scope["self"].attributes)
            case ast.Lambda(arguments, body):
                return Function(ast.FunctionDef("", arguments, [ast.Return(body)], []), scope)
            case ast.Attribute(owner, name):
                return library.attribute(self._value(owner, scope), name)
            case ast.List(items) | ast.Tuple(items):
                return self._values(items, scope)
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                return {self._value(k, scope): self._value(v, scope) for k, v in pairs if k}
            case ast.Call(callee, args, keywords):
                kwargs: dict[str, Any] = {}
                for each in keywords:
                    value = self._value(each.value, scope)
                    kwargs |= {each.arg: value} if each.arg else value
                return self.call(self._value(callee, scope), self._values(args, scope), kwargs)
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                return self._operate(node, op, *self._values([left, right], scope))
            case ast.UnaryOp(op, operand):
                return self._operate(node, op, self._value(operand, scope))
            case ast.BoolOp(op, operands):
                for operand in operands:
                    holds = library.truth(value := self._value(operand, scope))
                    if holds is None or holds == isinstance(op, ast.Or):
                        break
                return value
            case ast.IfExp(test, body, orelse) if (holds := self._truth(test, scope)) is not None:
                return self._value(body if holds else orelse, scope)
            case ast.Subscript(owner, key):
                whole = self._value(owner, scope)
                if isinstance(whole, Flow):
                    return whole.then(Call(self._source(node)))
                return whole[self._value(key, scope)]
            case ast.Slice(lower, upper, step):
                return slice(*(each and self._value(each, scope) for each in (lower, upper, step)))
            case ast.JoinedStr(parts):
                return "".join(map(library.text, self._values(parts, scope)))[:MOST_ITEMS]
            case ast.FormattedValue(value):
                return self._value(value, scope)
            case ast.ListComp(item, clauses) | ast.GeneratorExp(item, clauses):
                return list(self._comprehend(item, clauses, scope.new_child()))
        raise ValueError

    def _values(self, nodes: list[ast.expr], scope: Scope) -> list[Any]:
        values: list[Any] = []
        for node in nodes:
            value = self._value(node.value if isinstance(node, ast.Starred) else node, scope)
            is_spread = isinstance(node, ast.Starred) and isinstance(value, list)
            values += value if is_spread else [value]
        self.spend(len(values) // 10)
        return values

    def _comprehend(
        self, item: ast.expr, clauses: list[ast.comprehension], scope: Scope
    ) -> Iterator[Any]:
        if not clauses:
            yield self._value(item, scope)
            return
        for each in library.items(self._value(clauses[0].iter, scope)):
            self._assign(clauses[0].target, each, scope)
            tests = [self._truth(test, scope) for test in clauses[0].ifs]
            if None in tests:
                raise ValueError
            if all(tests):
                yield from self._comprehend(item, clauses[1:], scope)

    def _operate(self, node: ast.expr, op: ast.AST, *operands: Any) -> Any:
        flows = [each for each in operands if isinstance(each, Flow)]
        if len(flows) == 2 and isinstance(op, ast.Add):
            return flows[0].plus(flows[1])
        if flows and isinstance(node, ast.BinOp | ast.UnaryOp):
            return flows[0].then(Call(self._source(node)))
        return library.operate(_OPERATORS[type(op)], operands)
