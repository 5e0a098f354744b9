import math
from random import Random

import pytest

WORDS = "tea green cup pot iron glass lamp oak desk red wool mat".split()
COLUMNS = {"columns": {"title": "text", "body": "text | None"}, "search": ["title", "body"]}
SHOW = "return ' '.join(str(p.id) for p in posts.search({!r}, match={!r}))"


def bm25(rows, corpus, query, match):
    """The textbook's, with a title's words counted three times. `corpus` gives the statistics."""

    def words(row):
        return f"{row['title']} {row['body'] or ''}".split()

    mean, scores = sum(len(words(row)) for row in corpus) / len(corpus), {}
    for number, row in rows.items():
        parts = []
        for word in set(query.split()):
            having = sum(word in words(other) for other in corpus)
            count = words(row).count(word) + 2 * row["title"].split().count(word)
            rarity = math.log(1 + (len(corpus) - having + 0.5) / (having + 0.5))
            parts.append(
                rarity * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * len(words(row)) / mean))
            )
        if all(parts) if match == "all" else any(parts):
            scores[number] = sum(parts)
    return scores


def test_search_ranks_as_bm25_before_and_after_writes(lab):
    random = Random(4)

    def phrase(most):
        return " ".join(random.choices(WORDS, range(1, 13), k=random.randint(1, most)))

    corpus = [{"title": phrase(3), "body": random.choice([None, phrase(9)])} for _ in range(60)]
    rows = dict(enumerate(corpus, 1))
    queries = [(phrase(3), match) for match in ("all", "any") for _ in range(8)]
    queries += [("tea novel", "all"), ("novel", "any"), ("tea absent", "all")]
    write = """
        posts[3].title = 'tea tea novel'
        posts[9].body = None
        posts.delete(posts[5])
        posts.insert(title='red mat', body='novel wool tea')
        return ''
    """
    written = {number: row for number, row in rows.items() if number != 5} | {
        3: rows[3] | {"title": "tea tea novel"},
        9: rows[9] | {"body": None},
        61: {"title": "red mat", "body": "novel wool tea"},
    }
    lab.load([*(SHOW.format(*query) for query in queries), write], 2, {"posts": (COLUMNS, corpus)})
    lab.run([(len(queries), 0)], [1])
    for case, query in enumerate(queries):
        for state, text in zip((rows, written), lab.run([(case, 0)] * 2), strict=True):
            scores, found = bm25(state, corpus, *query), [int(n) for n in text.split()]
            assert sorted(found) == sorted(scores), query
            best_first = sorted(scores.values(), reverse=True)
            assert [scores[n] for n in found] == pytest.approx(best_first, rel=0.01), query


TITLES = [
    "Crème Brûlée",
    "STRASSE Øl",
    "Men's boxes",
    "绿茶茶壶",
    "茶绿色",
    "ガラスのコップ",
    "Batteries USB-C",
    "Ёлка iPhone手机",
]
FOUND = {
    ("creme BRULEE", "all"): "1",
    ("cre\u0300me", "all"): "1",
    ("straße ol", "all"): "2",
    ("mens box", "all"): "3",
    ("绿茶", "all"): "4 5",
    ("壶", "all"): "4",
    ("红茶", "all"): "",
    ("ガラス", "all"): "6",
    ("ｶﾞﾗｽ", "all"): "6",
    ("カ\u3099ラス", "all"): "6",
    ("ｺｯﾌﾟ", "all"): "6",
    ("カラス", "all"): "",
    ("battery ｕｓｂ", "all"): "7",
    ("елка 手机 iphone", "all"): "8",
    ("bru cr", "prefix"): "1",
    ("batteri", "prefix"): "7",
    ("bru", "all"): "",
    ("rème", "prefix"): "",
    (" ?! ", "any"): "",
}


@pytest.mark.parametrize("inserted", [False, True])
def test_search_folds_spelling_in_stored_and_written_rows(lab, inserted):
    setup = "".join(f"posts.insert(title={title!r})\n" for title in TITLES if inserted)
    rows = [{"title": title} for title in TITLES if not inserted]
    bodies = [setup + SHOW.format(*query) for query in FOUND]
    results = lab.results(bodies, tables={"posts": (COLUMNS, rows)})
    assert dict(zip(FOUND, (found for (found,) in results), strict=True)) == FOUND
