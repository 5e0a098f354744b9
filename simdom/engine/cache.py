"""Where compiled kernels and images are kept."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Raises OSError if it cannot be made."""
    folder = Path(os.environ.get("SIMDOM_CACHE") or platformdirs.user_cache_dir("simdom"))
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    return folder
