from support.app import App


def test_one_failing_strategy_leaves_the_others(samples):
    app = App("pages/Compare.py").set("pills", "Strategies", ["keyword", "graph", "agent"])
    app.widget("text_input", "Question").set_value("What did Matilda find?")
    app.click("Compare")
    assert app.text.count("Only this strategy found") == 2 and "needs a chat model" in app.test.error[0].value


def test_a_comparison_survives_a_reload(samples):
    app = App("pages/Compare.py")
    app.widget("text_input", "Question").set_value("What did Matilda find?")
    assert app.click("Compare").reload().text.count("Only this strategy found") == 3


def test_expected_evidence_is_traced_through_the_stages(samples):
    query = {"q": "What did Matilda find?", "evidence": "a smear of black sand | a bar of gold"}
    text = App("pages/Compare.py", query).text
    assert "Rank 1, through words and names" in text and "This is not in the book" in text


def test_a_quote_from_a_book_that_was_not_searched_is_not_called_missing(samples):
    text = App("pages/Compare.py", {"q": "What did Matilda find?", "evidence": "徳兵衛の妹のお民"}).text
    assert "This is in 汐見館の銀時計, but the strategies searched another book." in text


def test_the_filters_of_traverse_are_in_the_address(samples):
    app = App("pages/Compare.py", {"q": "Who rang the bell with Tobias?", "strategies": "keyword,traverse"})
    app.set("multiselect", "Relations that traverse follows", ["spouse"])
    assert app.query["types"] == "spouse" and "leave no relation" not in app.text
    assert "leave no relation" in app.set("text_input", "Property", "amount").reload().text
