from hypothesis import given, settings
from hypothesis import strategies as st

from simdom.rollout.execution.driver import divide
from simdom.rollout.stores import journal
from simdom.rollout.stores.progress import Work


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.sets(st.integers(0, 200)), st.integers(1, 9))
def test_shares_cover_a_run_and_are_even(cuts, parts):
    ends = sorted(cuts)
    work = Work(journal.joined([]), {}, list(map(range, ends[::2], ends[1::2])))
    shares = divide(work, 200, parts)
    sizes = [work.within(share).size for share in shares]
    assert [n for share in shares for n in share] == list(range(200))
    assert sum(sizes) == work.size and max(sizes) <= -(-work.size // parts)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.sets(st.integers(0, 200)), st.integers(1, 9))
def test_workers_that_take_turns_get_each_episode_once(cuts, parts):
    ends = sorted(cuts)
    work = Work(journal.joined([]), {}, list(map(range, ends[::2], ends[1::2])))
    shares = [work.within(range(first, 200, parts)).fresh for first in range(parts)]
    dealt = [(n, first) for first, share in enumerate(shares) for part in share for n in part]
    assert sorted(dealt) == [(n, n % parts) for part in work.fresh for n in part]
