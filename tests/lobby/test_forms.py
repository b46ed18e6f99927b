import weakref

from games.lobby.live.forms import VersionForm


def test_a_form_is_freed_without_the_garbage_collector():
    form = VersionForm({"version": "3"})
    assert form.value("version") == 3
    still_there = weakref.ref(form)
    del form
    assert still_there() is None
