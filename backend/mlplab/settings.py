"""The options of `mlplab serve`, each also an `MLPLAB_*` environment variable."""

import ipaddress
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Names = Annotated[
    list[str],
    NoDecode,
    BeforeValidator(
        lambda names: names.replace(",", " ").split() if isinstance(names, str) else names
    ),
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MLPLAB_", env_ignore_empty=True)

    port: int = Field(8000, ge=0, le=65535)
    host: str = "127.0.0.1"
    home: Folder = user_data_path("mlplab", appauthor=False)
    data_dir: Folder | None = None
    workers: int | None = Field(None, ge=1, le=256)
    device: str = Field("auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$")
    no_browser: bool = False
    token: str | None = Field(None, pattern=r"^[A-Za-z0-9._~+/=-]+$")
    allow_host: Names = []
    member_quota: int = Field(2048, ge=1)
    cluster: str | None = None
    mirror: str | None = Field(None, pattern=r"^https?://")

    @property
    def image_root(self) -> Path:
        return self.data_dir or self.home / "data"

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"
