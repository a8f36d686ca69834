from support.graphs import graph_of

FIRST = "私は駅まで歩いた。私は宮坂に会った。宮坂は笑った。私の父は黙った。父は言った。\n" * 30
SECOND = "私は港まで歩きました。私は海を見ました。私は春子に言いました。春子は笑いました。\n" * 40


def parts(*texts):
    return "".join(f"第{number}章\n\n{text}\n" for number, text in zip("一二三", texts, strict=False))


def test_one_narrator_runs_through_the_chapters(library):
    assert graph_of(library, parts(FIRST, FIRST)).by_form["私"].mentions == 180


def test_a_part_in_another_voice_is_told_by_the_one_who_is_gone_from_it(library):
    graph = graph_of(library, parts(FIRST, SECOND))
    assert (graph.by_form["私"].mentions, graph.by_form["宮坂"].aliases) == (90, ("私 (第二章)",))


def test_the_narrator_is_whoever_answers_to_a_name(library):
    scene = "I sat down. Mr. Garrod looked up.\n“Come, Holt, look at this,” said Mr. Garrod.\n“What is it?” I asked.\n"
    graph = graph_of(library, "“Good day, Dr. Holt,” said Mr. Garrod.\n" + scene * 6)
    assert graph.by_form["I"] is graph.by_form["Holt"] and graph.by_form["I"].name == "Holt"
