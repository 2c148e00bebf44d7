from cases import compare_case, rates_case, results


def grades(a_case, **keys):
    return {question["id"]: question for question in results(a_case | keys)["questions"]}


def test_what_only_the_reporter_knows_stays_open_with_what_to_ask_and_of_whom():
    found = results(rates_case())
    assert [question["number"] for question in found["questions"]] == list(range(1, 11))
    still_open = [question for question in found["questions"] if question["answer"] == "open"]
    assert [q["id"] for q in still_open] == ["source", "context", "relevance", "importance"]
    assert all(question["ask"] and question["whom"] for question in still_open)
    assert found["score"]["tally"]["source"] == {"sound": 2, "concern": 0, "serious": 0, "open": 1}
    assert (found["score"]["weakest"], found["verdict"]["action"]) == ("source", "publish")


def test_an_answer_can_explain_a_computed_concern_but_not_hide_it():
    answers = {"uncertainty": {"answer": "sound", "note": "It replicates"}, "spin": "concern"}
    found = grades(rates_case("88/1000"), questions=answers)
    assert (found["uncertainty"]["answer"], found["uncertainty"]["graded_by"]) == (
        "concern",
        "both",
    )
    assert "only just clear" in found["uncertainty"]["why"]
    assert "It replicates." in found["uncertainty"]["why"]
    assert found["spin"]["answer"] == "concern"


def test_each_computed_question_sees_its_own_fault():
    claim = "A shocking gap proves that night shifts cause injuries."
    found = grades(rates_case(claimed="5x", tried=4, matters="5 points"), claim=claim)
    assert {
        name: found[name]["answer"] for name in found if found[name]["graded_by"] == "computed"
    } == {
        "rigour": "sound",
        "uncertainty": "sound",
        "summary": "serious",
        "spin": "concern",
        "omitted": "concern",
        "explanation": "concern",
        "importance": "concern",
    }


def test_a_serious_fault_in_the_data_reaches_question_one_and_holds_the_story():
    found = results(
        compare_case([*range(20, 50), 99999, 99999, 99999], range(30), statistic="median")
    )
    assert found["questions"][0]["answer"] == "serious"
    assert found["verdict"]["action"] == "report_further"


def test_the_appendix_has_a_line_for_each_of_the_ten_rules():
    lines = results(rates_case(planned=True))["practice"]
    assert len({line["rule"] for line in lines}) == 10
    assert "The analysis was fixed before the data were seen." in [line["text"] for line in lines]
