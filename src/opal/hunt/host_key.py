"""The key by which ssh clients know the server again."""

import os

import asyncssh

from opal.core.errors import OpalError, cause
from opal.storage.files import home

_OWNER_ONLY = 0o600


def host_key() -> asyncssh.SSHKey:
    path = home() / "hunt_host_key"
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with os.fdopen(
                os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _OWNER_ONLY), "wb"
            ) as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        if path.stat().st_mode & 0o077:
            path.chmod(_OWNER_ONLY)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise OpalError(f"can't keep the host key in {path}: {cause(error)}") from error
    except ValueError as error:
        raise OpalError(
            f"{path} is not a private key. Delete it, and a new one is made."
        ) from error
