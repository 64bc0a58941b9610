"""Control-flow graphs in SSA form. `Tree.flow()` makes them."""

from ._native import Block, Flow, Function, Operation, Value, Variable
from ._records import Operand

__all__ = ["Block", "Flow", "Function", "Operand", "Operation", "Value", "Variable"]
