import pytest

from tests.support.console import running_console
from yuanzhuo.console.profile_form import Faults, form_of, read_form
from yuanzhuo.core.language import Lang


def test_every_shipped_profile_comes_back_from_its_form_unchanged(shipped_router):
    roster = shipped_router.roster
    for profile in roster.agents.values():
        assert read_form(form_of(profile), profile, roster, (), Lang.ZH) == profile


def test_lists_are_read_as_people_type_them(shipped_router):
    form = {
        "id": " tax ",
        "name": "税务",
        "triggers": "契税，印花税、 stamp duty;\n契税\n",
        "examples": "甲，乙？\r\n\r\n丙？",
    }
    profile = read_form(form, None, shipped_router.roster, (), Lang.ZH)
    assert (profile.triggers, profile.examples) == (("契税", "印花税", "stamp duty"), ("甲，乙？", "丙？"))


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("id", "../tax"),
        ("id", "legal"),
        ("id", "panel"),
        ("name", " "),
        ("name", "法务风控"),
        ("aliases", "ＤＤ"),
        ("triggers", ""),
        ("fallbacks", "nobody"),
        ("commands", "help"),
        ("max_parts", "0"),
        ("kind", "boss"),
        ("checklists", "- topic: 契税"),
        ("constraints", "!!python/object:os.system {}"),
    ],
)
def test_a_fault_is_given_at_its_field(shipped_router, field, typed):
    form = {"id": "tax", "name": "税务", "triggers": "契税", field: typed}
    with pytest.raises(Faults) as raised:
        read_form(form, None, shipped_router.roster, {"help"}, Lang.EN)
    assert list(raised.value.by_field) == [field]


async def test_an_edit_outlives_a_restart_and_can_be_taken_back(tmp_path):
    async with running_console() as console:
        await console.post("/api/agents", editing="legal", form={"name": "首席律师", "fallbacks": "filing"})
    async with running_console() as console:
        assert "首席律师" in (await console.post("/api/chat", text="/agents"))["replies"][0]["text"]
        await console.json("DELETE", "/api/agents/legal")
        assert "法务风控" in (await console.post("/api/chat", text="/agents"))["replies"][0]["text"]
        await console.json("DELETE", "/api/agents/legal", 404)


async def test_an_agent_that_another_falls_back_on_is_not_removed(tmp_path):
    (folder := tmp_path / "data" / "agents").mkdir(parents=True)
    (folder / "one.yml").write_text("{id: first, name: 甲, kind: writer}")
    (folder / "two.yml").write_text("{id: second, name: 乙, kind: writer, fallbacks: [first]}")
    async with running_console() as console:
        assert "second" in (await console.json("DELETE", "/api/agents/first", 400))["error"]
    assert "first" in (folder / "one.yml").read_text()
