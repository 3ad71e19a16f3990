"""The key by which ssh clients know the server again."""

import asyncssh

from opal.core.errors import OpalError, os_reason
from opal.storage.files import home, write_atomically
from opal.storage.locks import folder_lock

_OWNER_ONLY = 0o600


def host_key() -> asyncssh.SSHKey:
    """Reads the server's private key, which is made on first use. Raises OpalError."""
    path = home() / "hunt_host_key"
    try:
        with folder_lock(path.parent):
            if not path.exists():
                key = asyncssh.generate_private_key("ssh-ed25519")
                write_atomically(path, key.export_private_key(), _OWNER_ONLY)
        if path.stat().st_mode & 0o077:
            path.chmod(_OWNER_ONLY)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise OpalError(f"can't keep the host key in {path}: {os_reason(error)}") from error
    except ValueError as error:
        message = f"{path} is not a private key. Delete it, and a new one is made."
        raise OpalError(message) from error
