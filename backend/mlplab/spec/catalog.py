from mlplab.spec.problem import share

__all__ = ["share"]
