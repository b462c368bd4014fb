"""The base class of the results of jobs."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing_extensions import Self


def _as_json(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [_as_json(item) for item in value]
    return value.to_dict() if hasattr(value, "to_dict") else value


@dataclasses.dataclass(frozen=True)
class Result:
    """A frozen dataclass that is made from the JSON of the compiled module."""

    @staticmethod
    def _convert(data: dict[str, Any]) -> dict[str, Any]:
        """The generated fields, with their Python types."""
        raise NotImplementedError

    @classmethod
    def _from_json(cls, data: dict[str, Any], **other_fields: Any) -> Self:
        return cls(**cls._convert(data), **other_fields)

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data, ready for JSON or a data frame."""
        names = [field.name for field in dataclasses.fields(self) if not field.name.startswith("_")]
        return {name: _as_json(getattr(self, name)) for name in names}
