"""simdom behind the interfaces of trainers and agent frameworks.

Each interface is a module here, and imports its own extra. They share `Pool` and `Episode`.
"""

from simdom.adapters.episode import Episode
from simdom.adapters.pool import Full, Pool

__all__ = ["Episode", "Full", "Pool"]
