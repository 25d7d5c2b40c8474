"""The changes that are made to one C expression.

The routines keep to the expressions that Python can parse too, once && and || are spelt its way.
"""

import ast
import copy

EPSILON = "1e-4f"
FAR_PLANES = ["1e3f", "1e6f"]
BOUNDS = ["t_min", "t_max"]
SQUARED_UNITS = ["dd", "uu", "dot(d, d)", "dot(u, u)"]
PARTNERS = {
    ("sign", "add", "sub"),
    ("swapped roots", "t0", "t1"),
    ("swapped roots", "fminf", "fmaxf"),
}
OTHER_COMPARISONS = {
    ast.Lt: [("tie", "<="), ("comparison", ">")],
    ast.LtE: [("tie", "<"), ("comparison", ">=")],
    ast.Gt: [("tie", ">="), ("comparison", "<")],
    ast.GtE: [("tie", ">"), ("comparison", "<=")],
    ast.Eq: [("comparison", "!="), ("comparison", "<="), ("comparison", ">=")],
    ast.NotEq: [("comparison", "=="), ("comparison", "<"), ("comparison", ">")],
}


def parse(code):
    for constant in [EPSILON, *FAR_PLANES]:
        code = code.replace(constant, disguised(constant))
    return ast.parse(code.replace("&&", "and").replace("||", "or"), mode="eval").body


def disguised(constant):
    """Python has no suffix f, so the number passes for a name."""
    return "_" + constant.replace("-", "_")


def text(node):
    code = ast.unparse(node).replace(" and ", " && ").replace(" or ", " || ")
    for constant in [EPSILON, *FAR_PLANES]:
        code = code.replace(disguised(constant), constant)
    return code


def comparison_changes(node):
    left, right, operator = text(node.left), text(node.comparators[0]), type(node.ops[0])
    for kind, other in OTHER_COMPARISONS[operator]:
        yield kind, f"{left} {other} {right}"
    if operator in (ast.Eq, ast.NotEq):
        sense = "<" if operator is ast.Eq else ">"
        yield "epsilon", f"fabsf({left if right == '0' else f'{left} - {right}'}) {sense} {EPSILON}"
        return
    sense = "<" if operator in (ast.Lt, ast.LtE) else ">"
    yield "epsilon", f"{left} {sense} {right} + {EPSILON}"
    if not left.startswith("fabsf("):
        yield "epsilon", f"{left} {sense} {right} - {EPSILON}"
    if right == "t_min":
        yield "skipped bound", f"{left} {sense} 0"
    if right == "t_max":
        for far in FAR_PLANES:
            yield "far plane", f"{left} {sense} fminf(t_max, {far})"
    if right in BOUNDS:
        yield "skipped bound", "1"


def arithmetic_changes(node):
    left, right = f"({text(node.left)})", f"({text(node.right)})"
    if isinstance(node.op, (ast.Add, ast.Sub)):
        is_sum = isinstance(node.op, ast.Add)
        yield "sign", f"{left} {'-' if is_sum else '+'} {right}"
        yield "dropped term", left
        yield "dropped term", right if is_sum else f"-{right}"
        return
    for kept, dropped in [(left, node.right), (right, node.left)]:
        yield "unit length" if text(dropped) in SQUARED_UNITS else "dropped term", kept
        if isinstance(node.op, ast.Div):
            break


def call_changes(node):
    name, arguments = node.func.id, [text(argument) for argument in node.args]
    if name == "fabsf":
        yield "missing abs", arguments[0]
    if name in ("add", "sub"):
        yield from (("dropped term", argument) for argument in arguments)
    if name in ("sqrtf", "copysignf"):
        yield "dropped term", arguments[0]
    if name == "cross":
        yield "sign", f"cross({arguments[1]}, {arguments[0]})"
    if text(node) in SQUARED_UNITS:
        yield "unit length", "1"


def node_changes(node):
    """Pairs of a kind of change, and the code that takes this node's place."""
    match node:
        case ast.Compare():
            yield from comparison_changes(node)
        case ast.BinOp():
            yield from arithmetic_changes(node)
        case ast.Call():
            yield from call_changes(node)
        case ast.UnaryOp(op=ast.USub()):
            yield "sign", text(node.operand)
        case ast.BoolOp():
            parts = [f"({text(value)})" for value in node.values]
            yield "comparison", (" || " if isinstance(node.op, ast.And) else " && ").join(parts)
            for i, value in enumerate(node.values):
                if not any(bound in text(value) for bound in BOUNDS):
                    joint = " && " if isinstance(node.op, ast.And) else " || "
                    yield "dropped branch", joint.join(parts[:i] + parts[i + 1 :])
        case ast.Name():
            for kind, *pair in sorted(PARTNERS):
                if node.id in pair:
                    yield kind, pair[1 - pair.index(node.id)]


def replaced(tree, node, code):
    """A copy of the tree, with that code for the node."""
    return copy.deepcopy(tree, {id(node): parse(code)})


def changes(code):
    """Pairs of a kind of change, and the whole expression with that one change."""
    tree = parse(code)
    for node in ast.walk(tree):
        for kind, replacement in node_changes(node):
            yield kind, text(replaced(tree, node, replacement))
