from navicomputer.galaxy import pacing
from navicomputer.slices import finished


def test_asking_ends_even_if_it_begins_a_new_search_each_time(monkeypatch):
    monkeypatch.setattr(pacing, "PROMPT_SECONDS", 0)

    def work():
        yield from [None] * 3
        return "found"

    assert finished(pacing.in_steps(lambda: pacing.Search(work()).result())) == "found"
