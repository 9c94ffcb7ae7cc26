"""ACL under pyasc's names. New programs are better served by `asc.acl`."""

from asc.lib.runtime.cann_only import *  # noqa: F403
from asc.lib.runtime.raw import *  # noqa: F403
from asc.lib.runtime.session import *  # noqa: F403
from asc.lib.runtime.support import *  # noqa: F403
