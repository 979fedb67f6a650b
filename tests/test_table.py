import unicodedata

import openpyxl
import pytest

from corpus import leipzig
from corpus.errors import InputError
from preprocess import formats
from preprocess.source import Source
from tests.reading import reports, saved, sentences, words

LIST = [("nika'", "ni-ka'"), ("mö+t", "mö+t"), ("sakin", "saki-n"), ("nika'", "ni-ka'")]
FORMS = [("ka", "nika", "V;1;SG"), ("ka", "tika", "V;2;SG")]
PAIRS = [("Me voy, ya.", "Nika ya."), ('"Sí" dijo él', "Ee kito"), ("Un perro", "Se saki")]


def rows(pattern, values=LIST):
    return "".join(pattern.format(*row) + "\n" for row in values)


def segmentations(source):
    return [(word.form, leipzig.forms(word.morphs)) for word in words(source)]


@pytest.mark.parametrize("key", ["grammar", "outputs", ""])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.train", rows("{0}\t{1}")),
        ("list.txt", rows("{1}")),
        ("list.txt", rows("go past {1} {0}")),
        ("list.txt", rows("to go   {0}   {1}")),
        ("list.csv", "sep=;\r\nSegmentation;WORD\r\n" + rows('"{1}"; {0}\r')),
        ("list.csv", "\ufeffpalabra,cortes\n" + unicodedata.normalize("NFD", rows("{0},{1}"))),
        ("list.tgt", "n i ! k a '\nm ö + t\ns a k i ! n\nn i ! k a '\n"),
        ("list.tsv", rows("{0}\t{1}").replace("-", "|")),
    ],
)
def test_lists_of_segmented_words(tmp_path, name, content, key):
    source = saved(tmp_path, name, content, key)
    assert segmentations(source) == LIST
    assert not formats.read(source)[0].running
    assert reports(source) == []


def test_a_title_is_reported_and_a_first_word_is_no_header(tmp_path):
    source = saved(tmp_path, "a.tsv", "My verbs\n\nforma\tform-a\n" + rows("{0}\t{1}"), "grammar")
    assert segmentations(source) == [("forma", "form-a"), *LIST]
    assert reports(source) == [(1, '"My verbs" is taken for a title.')]


def test_glosses_are_found_and_a_bad_row_costs_its_word(tmp_path):
    content = "nika\tni-ka\t1SG-go\nsakin\tsaki-n\tdog-PL\ntikan\tti-ka-n\t2-go\n"
    source = saved(tmp_path, "a.tsv", content, "grammar")
    assert [leipzig.glosses(word.morphs) for word in words(source)] == ["1SG-go", "dog-PL", ""]
    assert [line for line, _ in reports(source)] == [3]


@pytest.mark.parametrize(("key", "kept", "lines"), [("grammar", "", [5]), ("outputs", "ti-ko", [])])
def test_a_misspelling_is_set_aside_except_in_outputs(tmp_path, key, kept, lines):
    source = saved(tmp_path, "a.tsv", rows("{0}\t{1}") + "tika\tti-ko\n", key)
    assert segmentations(source)[-1] == ("tika", kept)
    assert [line for line, _ in reports(source)] == lines


def test_a_list_of_underlying_forms_is_kept(tmp_path):
    entries = [("cities", "city-s"), ("baking", "bake-ing"), ("cats", "cat-s")]
    assert segmentations(saved(tmp_path, "a.tsv", rows("{0}\t{1}", entries), "grammar")) == entries


def test_outputs_keep_a_final_boundary_and_an_empty_answer(tmp_path):
    source = saved(tmp_path, "a.out", "n i !\n\ns a ! n\n", "outputs")
    assert segmentations(source) == [("ni", "ni-"), ("", ""), ("san", "sa-n")]


def test_a_lexicon_has_affixes(tmp_path):
    source = saved(tmp_path, "a.csv", "form,gloss\nsaki,dog\n-n,PL\nni=,1SG\n", "lexicon")
    found = [(m.form, m.gloss, m.kind) for word in words(source) for m in word.morphs]
    assert found == [("saki", "dog", ""), ("n", "PL", "suffix"), ("ni", "1SG", "proclitic")]


def test_a_row_may_hold_a_whole_example(tmp_path):
    content = "Text,Morphemes,Gloss,Translation\nNika sakin.,ni-ka saki-n,1-see dog-PL,I see dogs\n"
    (sentence,) = sentences(saved(tmp_path, "a.csv", content, "igt"))
    assert [leipzig.glosses(word.morphs) for word in sentence.words] == ["1-see", "dog-PL", ""]
    assert (sentence.text, sentence.translations) == ("Nika sakin.", (("", "I see dogs"),))


def test_unknown_columns_are_listed_and_can_be_named(tmp_path):
    content = "kata,arti\nnika,walk\nsakin,dogs\n"
    with pytest.raises(InputError, match=r'(?s)1 "kata", 2 "arti".*tiers:\n    word: 1'):
        words(saved(tmp_path, "a.csv", content, "grammar"))
    source = saved(tmp_path, "a.csv", content, "grammar", word="tx|Kata", word_gloss="2")
    assert [(word.form, word.gloss) for word in words(source)] == [
        ("nika", "walk"),
        ("sakin", "dogs"),
    ]


def test_every_sheet_of_a_workbook_is_read(tmp_path):
    book = openpyxl.Workbook()
    for name, cells in {
        "verbs": [("word", "morphs", "gloss"), ("nika", "ni-ka", "1-go")],
        "clitics": [("morphs", "gloss"), ("=tsu", 3)],
        "about": [("made", "today"), ("by", "me")],
    }.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    source = Source(tmp_path / "a.xlsx", "grammar")
    found = {text.id: text.sentences[0].words[0].morphs[-1] for text in formats.read(source)}
    assert {name: (morph.form, morph.gloss) for name, morph in found.items()} == {
        "verbs": ("ka", "go"),
        "clitics": ("tsu", "3"),
    }
    assert 'sheet "about"' in reports(source)[0][1]


def test_a_broken_workbook_gets_a_sentence(tmp_path):
    with pytest.raises(InputError, match="Save it again"):
        words(saved(tmp_path, "a.xlsx", "word,morphs", "grammar"))


def test_an_unclosed_quotation_mark_swallows_no_rows(tmp_path):
    source = saved(tmp_path, "a.csv", 'source,target\n"a b,c d\n"e, f",g h\n', "parallel")
    assert [sentence.text for sentence in sentences(source)] == ["c d", "g h"]


@pytest.mark.parametrize(
    "content",
    [
        rows("{0}\t{1}\t{2}", FORMS),
        rows("{0} {2} {1}", FORMS),
        "Tags,Lemma,Form\n" + rows("{2},{0},{1}", FORMS),
        "lemma,form,mood,person,number\nka,nika,V,1,SG\n,tika,V,2,SG\n",
        rows("{2}\t{0}\t{1}", FORMS),
        "number,person,mood,form,lemma\nSG,1.0,V,nika,ka\nSG,2.0,V,tika,ka\n",
        "V 1 SG,V 2 SG,verb\nnika,tika,ka\n",
        "verb\tV 1 SG\tV;2;SG\tV;3;SG\nka\tnika\ttika\t—\n",
    ],
)
def test_paradigms_long_and_wide(tmp_path, content):
    found = words(saved(tmp_path, "a.txt", content, "paradigms"))
    assert [(word.lemma, word.form, word.features) for word in found] == FORMS


@pytest.mark.parametrize("pattern", ["{1}\t{0}\t{2}", "{2}\t{1}\t{0}"])
def test_forms_may_stand_before_their_lemmas(tmp_path, pattern):
    source = saved(tmp_path, "a.tsv", rows(pattern, FORMS), "paradigms")
    assert [(word.lemma, word.form, word.features) for word in words(source)] == FORMS
    assert "taken for the lemmas" in reports(source)[0][1]


def test_a_system_that_repeats_its_answer_keeps_its_columns(tmp_path):
    source = saved(tmp_path, "a.tsv", "ka\tni\tV;PST\nsa\tni\tV;PST\n", "outputs")
    assert [(word.lemma, word.form) for word in words(source)] == [("ka", "ni"), ("sa", "ni")]


def test_a_long_table_keeps_its_cells_and_reports_a_retyped_feature(tmp_path):
    forms = [*FORMS, ("sa", "nisa, nsa / sa~sa", "V;1;sg")]
    source = saved(tmp_path, "a.tsv", rows("{0}\t{1}\t{2}", forms), "paradigms")
    assert [(word.lemma, word.form, word.features) for word in words(source)] == forms
    ((line, reason),) = reports(source)
    assert (line, reason.partition(".")[0]) == (3, 'the feature "sg" is elsewhere "SG"')


def test_a_wide_table_says_which_column_it_takes_for_lemmas(tmp_path):
    source = saved(tmp_path, "a.csv", "1SG,2SG,3SG\nnika,tika,ka\n", "paradigms")
    assert [word.lemma for word in words(source)] == ["nika", "nika"]
    assert reports(source) == [(1, 'the column "1SG" is taken to hold the lemmas.')]


@pytest.mark.parametrize(("upper", "lower"), [("", "lemma"), ("verb", ""), ("", "")])
def test_a_header_of_two_rows(tmp_path, upper, lower):
    content = f"{upper},PRS,,PST,\n{lower},1SG,2SG,1SG,2SG\nka,nika,tika,nikami,tikami\n"
    source = saved(tmp_path, "a.csv", content, "paradigms")
    assert [(word.lemma, word.form, word.features) for word in words(source)] == [
        ("ka", "nika", "PRS;1SG"),
        ("ka", "tika", "PRS;2SG"),
        ("ka", "nikami", "PST;1SG"),
        ("ka", "tikami", "PST;2SG"),
    ]
    assert reports(source) == []


def test_morphs_take_the_apostrophe_of_their_word(tmp_path):
    source = saved(tmp_path, "a.tsv", rows("{0}\t{1}") + "tika’\tti-ka'\n", "grammar")
    assert (segmentations(source)[-1], reports(source)) == (("tika’", "ti-ka’"), [])


def test_parallel_rows_and_columns_without_sentences(tmp_path):
    content = "id,source,target\n1,A dog,Se saki\n2,,Nika\nTotal,,\n"
    source = saved(tmp_path, "a.csv", content, "parallel")
    assert [sentence.text for sentence in sentences(source)] == ["Se saki", "Nika"]
    assert [line for line, _ in reports(source)] == [4]
    with pytest.raises(InputError, match=r"source sentences.* are all empty"):
        sentences(saved(tmp_path, "a.csv", "source,target\n,Se saki\n", "parallel"))


def test_a_wide_table_may_hold_variants_and_boundaries(tmp_path):
    source = saved(
        tmp_path, "a.csv", "lemma,1SG,2SG,notes\nka,ni-ka / n-ka,ti-ka,rare\n", "grammar"
    )
    assert segmentations(source) == [("nika", "ni-ka"), ("nka", "n-ka"), ("tika", "ti-ka")]


def test_cells_to_fill_have_no_form(tmp_path):
    found = words(saved(tmp_path, "a.txt", rows("{0}\t{2}", FORMS), "apply"))
    assert [(w.lemma, w.form, w.features) for w in found] == [(a, "", c) for a, _, c in FORMS]


@pytest.mark.parametrize("header", ["", "corpus\tes\tqaa\n", "id\tsource\ttarget\n"])
def test_parallel_text(tmp_path, header):
    source = saved(tmp_path, "a.tsv", header + rows("tales\t{0}\t{1}", PAIRS), "parallel")
    assert [(s.translations[0][1], s.text) for s in sentences(source)] == PAIRS


@pytest.mark.parametrize(
    "content", ["Ni-ka, saki.\nTi-ka, mö.\n", "nika\nni-ka\n1-go\n'go'\n\n" * 3, "a b\tc\nd e f\n"]
)
def test_other_text_is_no_table(tmp_path, content):
    assert formats.recognise(saved(tmp_path, "a.txt", content)) != "table"


@pytest.mark.parametrize(
    ("name", "key", "count"),
    [
        ("seneca/verb-book-forms.txt", "grammar", 5694),
        ("seneca/splits/train.1.tgt", "grammar", 2278),
        ("published-outputs/seneca/dev.1.naive", "outputs", 1139),
        ("kann2018/wixarika.train", "grammar", 665),
        ("kann2018/nahuatl.train", "grammar", 540),
    ],
)
def test_public_word_lists(public, name, key, count):
    source = Source(public / name, key)
    assert sum(word.segmented for word in words(source)) == count
    assert reports(source) == []


def test_public_paradigms_and_parallel_text(public):
    for path in [*public.glob("conll2018/*.dev.tsv"), *public.glob("igt2p/*.tsv")]:
        found = [f"{w.lemma}\t{w.form}\t{w.features}" for w in words(Source(path, "paradigms"))]
        assert found == Source(path).lines()
    assert len(sentences(Source(public / "americasnlp2021/quy/extra.tsv", "parallel"))) == 6469
