"""Events that are shared between reads. They are made read-only, so that no caller can spoil a later replay."""

from collections.abc import Container
from typing import Any, NoReturn


class _ReadOnly(dict[Any, Any]):
    __slots__ = ()

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("A stored event cannot be changed. Change a copy of it.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)  # so a copy is an ordinary one


class _Fields(_ReadOnly):
    """A model's attributes. A cached property may still add its own."""

    __slots__ = ("names",)
    names: Container[str]

    def __setitem__(self, name: str, value: Any) -> None:  # type: ignore[override]
        if name in self.names:
            self._refuse()
        dict.__setitem__(self, name, value)


def frozen(value: Any) -> Any:
    if type(value) is dict:
        return _ReadOnly({key: frozen(one) for key, one in value.items()})
    if type(value) is tuple:
        return tuple(map(frozen, value))
    if hasattr(value, "__pydantic_fields_set__"):
        fields = _Fields({name: frozen(one) for name, one in value.__dict__.items()})
        fields.names = value.__pydantic_fields__
        object.__setattr__(value, "__dict__", fields)
    return value
