from support.app import App


def test_evaluating_an_uploaded_file(samples):
    table = "problem;ground_truth\n宗一郎の妻は誰？;静江\n犬の名は？;ポチ\n".encode("cp932")
    app = App("pages/Evaluate.py").set("file_uploader", "Your questions", ("q.csv", table, "text/csv"))
    app.click("Run q").wait_for("Expected answer: ポチ")
    assert list(app.test.dataframe[0].value["Answer match"]) == [0.5] * 3
