import pytest

from agentteam.sync.merge.files import merge

STEPS = "1. Read the task.\n2. Run the slow tests.\n3. Write the report.\n"
RULE = "Run the linter on every file."
EXCEPTION = "This does not apply in x/."


@pytest.mark.parametrize(
    ("base", "own", "new", "was", "now"),
    [
        (
            STEPS,
            "\nSkip step 2.\n",
            "1. Read the task.\n2. Check for secrets.\n3. Run the slow tests.\n",
            "Run the slow tests.",
            '"Check for secrets."',
        ),
        (
            STEPS,
            "\nSkip steps 1 and 3.\n",
            STEPS.partition("3.")[0],
            "Write the report.",
            "nothing",
        ),
        (
            STEPS,
            "\nSkip the third step.\n",
            STEPS.partition("3.")[0],
            "Write the report.",
            "nothing",
        ),
        (
            STEPS,
            "\nThe 3rd step can wait.\n",
            STEPS.partition("3.")[0],
            "Write the report.",
            "nothing",
        ),
        (RULE, f" {EXCEPTION}\n", "Never commit secrets.\n", RULE, '"Never commit secrets."'),
        (RULE, f"\n\n{EXCEPTION}\n", "Never commit secrets.\n", RULE, '"Never commit secrets."'),
        (RULE, f" {EXCEPTION}\n", f"{RULE} Never push.\n", RULE, '"Never push."'),
        (RULE, " Ausser in x/.\n", "Never commit secrets.\n", RULE, '"Never commit secrets."'),
    ],
)
def test_a_note_shows_what_the_users_sentence_meant_and_means(base, own, new, was, now):
    merged = merge("a.md", base.rstrip() + "\n", base + own, new)
    assert own.strip() in merged.text
    assert merged.notes == (
        f'check your "{own.strip()}": it went with "{was}", and now with {now}',
    )


@pytest.mark.parametrize(
    ("own", "new"),
    [
        ("Skip step 2.", STEPS.replace("the report", "a short report")),
        ("This does not apply in x/.", STEPS.replace("the task", "the whole task")),
        ("In this repository we deploy on Fridays.", STEPS + "4. Stop.\n"),
    ],
)
def test_a_change_elsewhere_needs_no_note(own, new):
    assert merge("a.md", STEPS, f"{STEPS}\n{own}\n", new).notes == ()


def test_among_many_alike_sentences_each_finds_its_own_rewording():
    def text(verb, order):
        return "".join(f"- Always {verb} part p{n} of the build before you go on.\n" for n in order)

    order = list(range(200))
    mine = text("check", order).replace("p7 of the build before you go on.", "p7 now and then.")
    mine = mine.replace(text("check", [150]), "")
    merged = merge("a.md", text("check", order), mine, text("test", order[::-1]))
    reworded = "Always test part p7 of the build before you go on."
    assert [conflict.new for conflict in merged.conflicts] == [reworded]
    assert merged.text.count("Always test") == 198
    assert "p150" not in merged.text
