"""Events that are shared between reads. They are made read-only, so that no caller can spoil a later replay."""

from collections.abc import Container
from typing import Any, NoReturn

_PLAIN = {str, int, bool, float}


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
    if type(value) is tuple:
        return tuple(map(frozen, value))
    if type(value) is dict:
        return _with_frozen_values(_ReadOnly(value))
    if hasattr(value, "__pydantic_fields__"):
        (fields := _Fields(value.__dict__)).names = value.__pydantic_fields__
        object.__setattr__(value, "__dict__", _with_frozen_values(fields))
    return value


def _with_frozen_values(mapping: _ReadOnly) -> _ReadOnly:
    for key, value in mapping.items():
        if value is not None and type(value) not in _PLAIN:
            dict.__setitem__(mapping, key, frozen(value))
    return mapping
