import csv
import gzip
import io
import zipfile
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import tempnet as tn
from tempnet.cli import main
from tempnet.reading import ReadingWarning

pytestmark = pytest.mark.filterwarnings("error::tempnet.reading.ReadingWarning")
ROWS = [(1, 2, 100), (2, 3, 200), (1, 3, 4000)]
MARCH = 1709251200


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Zoë (copy 2)")

    def read_text(text, name="events.csv", **options):
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tn.read_events(folder / name, **options)

    return read_text


def rows_of(events):
    return list(events.to_frame().itertuples(index=False, name=None))


@pytest.mark.parametrize(
    "text",
    [
        "1 2 100\n2 3 200\n1 3 4000",
        "1,3,4000\n1,2,100\n2,3,200\n",
        "100\t1\t2\tMED\tNUR\n200\t2\t3\tNUR\tPAT\n4000\t1\t3\tMED\tPAT\n",
        "% sym positive\n% 3 3 3\n1 2  1 100\n2 3  1 200\n1 3  1 4000\n",
        "  1   2\t100 \n \n  2   3\t200\n\n  1   3\t4000 \n",
        "1 2\t100\n2 3\t200\n1 3\t4000\n",
        "\ufeffSource;Target;Time\r\n1;2;100\r\n;;\r\n2;3;200\r\n1;3;4000\r\n;;\r\n",
        "t|j|i\r100|2|1\r200|3|2\r4000|3|1\r",
        "# Time FromNodeId ToNodeId\n100 1 2\n# it's 12\" of snow\n200 2 3\n4000 1 3\n",
        "#src,dst,ts\n1,2,100\n2,3,200\n1,3,4000\n",
        "Calls, 2024\nExported,by,us\nRows: 3\n\nfrom,to,time\n1,2,100\n2,3,200\n1,3,4000\n",
        "Calls of 2024,,\n1,2,100\n2,3,200\n1,3,4000\n",
        "Calls on the ward in 2024\n\n1 2 100\n2 3 200\n1 3 4000\n",
        "#Nodes: 3 Edges: 3\n1 2 100\n2 3 200\n1 3 4000\n",
        "sep=;\nnode_1;node_2;Time (s)\n1;2;100\n2;3;200\n1;3;4000\n",
        ",sender,recipient,timestamp\n0,1.0,2,100.0\n1,2.0,3,2e2\n2,1.0,3,4000\n",
        '"source", "target", "time", "note"\n"1", 2 , 100, "a, b"\n  \n2,3,200,\n1,3,4000,5% #1\n',
        "source,target,time\n1,2,100,\n2,3,200,\n1,3,4000,\n",
        "who,whom,time\n1,2,100\n2,3,200\n1,3,4000\n",
        "```\nsource,target,time\n1,2,100\n2,3,200\n1,3,4000\n```\n",
    ],
)
def test_forms_of_one_table(read, text):
    assert rows_of(read(text)) == ROWS


def test_containers(read):
    text, frame = b"1 2 100\n2 3 200\n1 3 4000\n", pd.DataFrame(ROWS, columns=["u", "v", "T"])
    archive, workbook = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("readme.html", "About")
        packed.writestr("__MACOSX/._a.edges", "\0")
        packed.writestr("a.edges", text)
    frame.to_excel(workbook, index=False, startrow=2, startcol=1)
    files = {"a.TXT.GZ": gzip.compress(text), "a.zip": archive.getvalue()}
    files |= {"a.parquet": frame.to_parquet(), "a.xlsx": workbook.getvalue()}
    for name, data in files.items():
        assert rows_of(read(data, name)) == ROWS
        with pytest.raises(ValueError, match=r"cannot read|damaged|Parquet"):
            read(data[:-12], name)
    assert rows_of(tn.read_events(pd.DataFrame(ROWS))) == ROWS


def test_a_workbook_keeps_labels_and_dates_and_names_its_rows(read):
    def workbook(*rows):
        saved = io.BytesIO()
        table = [["Calls", None, None], [None] * 3, ["From", "To", "Date"], *rows]
        pd.DataFrame(table).to_excel(saved, header=False, index=False)
        return saved.getvalue()

    first = ["NA", "007", datetime(2024, 3, 1)]
    events = read(workbook(first, [7, "a,b", datetime(2024, 3, 1, 1)]), "a.xlsx")
    assert rows_of(events) == [("NA", "007", MARCH), ("7", "a,b", MARCH + 3600)]
    with pytest.raises(ValueError, match="row 5: the target is missing"):
        read(workbook(first, [7, None, datetime(2024, 3, 1)]), "a.xlsx")


def test_labels_stay_as_typed(read):
    events = read("C# go 0\ngo F# 1\ngo rust 2\n")
    assert (len(events), events.nodes) == (3, ["C#", "F#", "go", "rust"])
    assert read("007,7,100\n7,8,2000\n").nodes == ["007", "7", "8"]
    assert read("NA,null,0\nZoë,Zoe\u0308,1\n").nodes == ["NA", "Zoë", "null"]
    assert read("#python #rust 1\n#go #rust 2\n").nodes == ["#go", "#python", "#rust"]
    assert read("ann lee,bo chan,5\n").nodes == ["ann lee", "bo chan"]
    assert read(f"from,to,t\n{2**64},{2**64 + 1},5\n").nodes == [2**64, 2**64 + 1]


labels = st.text(st.sampled_from("aZë#%'\",;| 07."), max_size=5).map("x{}y".format)


@given(
    st.lists(st.tuples(labels, labels, st.integers(-99, 99)), min_size=1), st.sampled_from(",;\t")
)
def test_whatever_the_csv_module_writes_is_read_back(read, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("source", "target", "time"), *rows])
    assert sorted(rows_of(read(text.getvalue()))) == sorted(rows)


@pytest.mark.parametrize("order", ["ijt", "tij", "ijwt"])
@pytest.mark.parametrize("span", [10, 30, 365, 10**6])
@pytest.mark.parametrize("sorted_by", ["t", "i", "w"])
def test_a_headerless_order_is_right_or_refused(read, order, span, sorted_by):
    i, j, w, t = np.random.default_rng(span).integers([30, 30, 5, span], size=(300, 4)).T
    frame = pd.DataFrame({"i": i, "j": j, "w": w + 1, "t": t}).sort_values(sorted_by)
    try:
        events = read(frame[list(order)].to_csv(header=False, index=False))
    except ValueError as error:
        assert "columns=" in str(error)
        assert span < 10**6 and (order, sorted_by) != ("ijt", "t")
    else:
        assert events.time.tolist() == sorted(t)
        assert events.count.sum() == (frame["w"].sum() if "w" in order else 300)


def test_an_order_in_doubt_shows_the_rows(read):
    with pytest.raises(ValueError, match=r"(?s)1 \| 2 \| 3.*columns="):
        read("1 2 3\n2 3 1\n3 1 2\n")


@pytest.mark.parametrize(
    "columns",
    [
        ["time", "_", "source", "target"],
        "t,_,i,j",
        ["Giver", "taker", "tick"],
        {"source": "giver", "target": "TAKER", "time": 0, "count": None},
        "source=giver,target=taker,time=tick,count=",
    ],
)
def test_columns_option(read, columns):
    text = "tick,weight,giver,taker\n100,9,1,2\n200,9,2,3\n4000,9,1,3\n"
    events = read(text, columns=columns)
    assert rows_of(events) == ROWS
    assert events.notes[-1] == "ignored column 'weight'"


@pytest.mark.parametrize(
    "columns", [["source", "time"], {"time": "nope"}, {"colour": 1}, {"source": "to"}, "i,j,t,_"]
)
def test_bad_columns_are_refused(read, columns):
    with pytest.raises(ValueError, match="columns="):
        read("from,to,time\n1,2,3\n", columns=columns)


def test_a_line_taken_for_a_header_is_noted(read):
    assert "took line 2 for a header" in read("\na,b,x\n1,2,0\n", columns="i,j,t").notes


def test_counts_are_used(read):
    events = read("from;to;time;count\na;b;0;2,5\nb;a;0;1\nc;a;1;0\n")
    assert events.snapshots(1)[0].toarray().tolist() == [[0, 3.5, 0], [3.5, 0, 0], [0, 0, 0]]
    assert "1 row with a count of 0" in events.notes[-1]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("from,to,time,emails\na,b,0,4\n", "ignored the numbers in column 'emails'"),
        ("from;to;t;count\na;b;0;1.125\na;b;1;3\n", "point in 1.125"),
        ("from,to,t\n1,\uff12,0\n2,3,1\n", "integers but for"),
        ("1 2 1700000000 4\n", "ignored the numbers in column 4"),
        ("1,2,100\n#2,4,200\n3,1,4000\n", "integers but for .'#2'"),
        ("a,b,2024-03-01 10:00\na,b,2024-03-01 10:00+02:00\n", "only some dates"),
        ('from,to,time,note\na,b,0,"one\nb,c,1,two"\n', "line 2 opens a quotation"),
        ("from,to,date,time\na,b,2024-03-01,930\n", "several columns could be the time"),
    ],
)
def test_doubts_are_warned_of_and_noted(read, text, doubt):
    with pytest.warns(ReadingWarning, match=doubt) as caught:
        events = read(text)
    assert str(caught[0].message) in events.notes


@pytest.mark.parametrize(
    "written",
    [
        *["2024-03-14 15:30", "2024-03-14T15:30:00Z", "2024-03-14T17:30:00+02:00"],
        *["2024-03-14 15:30:00 UTC", "2024/03/14 15:30", "14/03/2024 15:30", "14.3.2024 15:30:00"],
        *["3/14/2024 3:30 PM", "3/14/24 3:30 PM", "14 Mar 2024 15:30", '"March 14, 2024 15:30"'],
        *['"Thu, 14 Mar 2024 10:30:00 -0500"', "20240314153000", "20240314T153000Z"],
        *["20240314T1530", "3/14/2024\u00a03:30\u202fPM"],
    ],
)
def test_forms_of_one_moment(read, written):
    assert read(f"from,to,when\na,b,{written}\n").time.tolist() == [1710430200]


@pytest.mark.parametrize(
    "text",
    [
        "a b 2024-03-14 15:30:00\n",
        "3/14/2024 3:30 PM a b\n",
        "from to time\na b 2024-03-14 17:30 +0200\n",
        "Time,Date,From,To\n15:30,2024-03-14,a,b\n",
        "from,to,logged,duration\na,b,2024-03-14 15:30,00:05\n",
    ],
)
def test_an_hour_in_its_own_column_joins_its_date(read, text):
    assert rows_of(read(text)) == [("a", "b", 1710430200)]


def test_day_and_month_are_never_guessed(read):
    text = "a,b,01/03/2024\na,b,02/03/2024\n"
    with pytest.raises(ValueError, match=r"line 1.*date_format='%d/%m/%Y' or"):
        read(text)
    assert read(text, date_format="%d/%m/%Y").time[0] == MARCH
    assert read(text + "a,b,13/03/2024\n").time[0] == MARCH
    assert read(text + "a,b,03/13/2024\n").time[0] == MARCH - 58 * 86400


def test_spreadsheet_day_numbers(read):
    assert read("a,b,45352.3958333333\n", date_format="excel").time[0] == MARCH + 34200


def test_offsets_and_fractions_may_differ_by_row(read):
    events = read("a,b,2024-03-01T01:00+01:00\na,b,2024-03-01T02:00:00.25+02:00\n")
    assert events.time.tolist() == [MARCH, MARCH + 0.25]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("# nothing\n\n", "empty"),
        (",,\n", "empty"),
        ("source,target,time\n", "empty"),
        ("1 2\n2 3\n", "needs a source, a target, a time"),
        ("1 2 friend\n2 3 kin\n", "line 1: the time 'friend'"),
        ("1 ann bo 2024-03-01\n2 bo cy 2024-03-02\n", "columns="),
        ("1 70 80 1700000000\n2 80 90 1700000001\n3 90 70 1700000002\n", "columns="),
        ("from,to,weight\n1,2,3\n", "which column is the time"),
        ("from,to,year,month\n1,2,2024,3\n", "several columns"),
        ("1 2\n2 3 200\n1 3 4000\n", "line 1 has 2 fields"),
        ("a b\nb c 200\na c 4000\n", "line 1 has 2 fields"),
        ("a,b,\nb,c,200\na,c,4000\n", "line 1: the time is missing"),
        ("1,2,x\n2,3,200\n1,3,4000\n", "line 1: the time 'x'"),
        ("a,b,x\nb,c,200\na,c,4000\n", r"line 1: the time 'x'|a \| b \| x"),
        ("# c\n1 2 100\n\n2 3 200 7\n1 3 4000\n", "line 4 has 4 fields"),
        ("Title\n\nfrom,to,t\n# c\n1,2,3\n,,\n \n1,,4\n", "line 8: the target is missing"),
        ("from,to,t\n1,2,3\n1,2,n/a\n", "line 3: the time 'n/a'"),
        ("from,to,t\n1,2,3\n1,2,NaN\n", "line 3: the time 'NaN'"),
        ("from,to,t\n1,2,3\n#N/A,2,4\n1,#N/A,5\n", "line 3: the source '#N/A'"),
        ('from,to,t,n\n1,2,3,"1,200"\n', "line 2: the count '1,200'"),
        ("from,to,t,n\n1,2,3,-1\n", "line 2: the count '-1' is negative"),
        ("from,to,t\n1,2,3\nTotal,,3\n", "line 3: the target is missing"),
        ("from,to,t\n1,2,2024-02-28\n1,2,2024-02-30\n", "line 3: the time '2024-02-30'"),
        ("from,to,t\n1,2,2024-02-28\n1,2,today\n", "line 3: the time 'today'"),
        ("from,to,t\n1,2,10:30\n", "line 2: the time '10:30'"),
        ("a,b,13/01/2024\na,b,01/13/2024\n", "line 1.*day first, but other"),
        ("a,b,13/01/2024\na,b,2024-02-01\n", "line 2"),
        ("from;to;t;count\na;b;0;3\na;b;1;1.200\n", "line 3: the count '1.200' may mark thousands"),
        ("a,b,2024-03-14 15:30 AM\n", "line 1: the time"),
        ("a,b,24/03/01\n", "day or the year first"),
        ('from,to,t,note\na,b,0,"one\nb,c,1,two\n', "line 2: a quotation mark is not closed"),
        ("from to t\n1 5 6 0\n2 6 7 1\n", "header has 3 names, but line 2"),
        ("a,b,0\nZoë,b,1\n".encode("cp1252"), "line 2 is not utf-8 text.*encoding="),
    ],
)
def test_faults_are_named_with_their_line(read, text, cause):
    with pytest.raises(ValueError, match=f"(?s){cause}"):
        read(text)


def test_a_late_fault_has_the_right_line(read):
    good = "1 2 1700000000\n" * 5000
    for bad in ("1 2 soon\n", "1 2\n"):
        with pytest.raises(ValueError, match="line 5002"):
            read(f"{good}\n{bad}{good}")


def test_other_encodings_are_read_on_request(read):
    assert read("Zoë\tb\t0\n".encode("utf-16"), encoding="utf-16").nodes == ["Zoë", "b"]
    with pytest.raises(ValueError, match="unknown encoding"):
        read("a,b,0", encoding="runes")


def test_what_is_not_a_table_is_refused(read, tmp_path):
    for source in (tmp_path, tmp_path / "absent.csv", 7):
        with pytest.raises(ValueError, match=r"cannot read|expected a file"):
            tn.read_events(source)
    with pytest.raises(ValueError, match="use read_graph"):
        read("*Vertices 2\n", "a.net")


SIZES = {"workspace": (92, 9827), "dept3": (89, 12216), "dept1": (309, 61046)}
SIZES |= {"eu-core": (986, 332334), "enron": (151, 50572), "collegemsg": (1899, 59835)}
SIZES |= {"hospital": (75, 32424), "high-school": (327, 188508), "mathoverflow": (24818, 506550)}


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.datasets(n)) for n in SIZES])
def test_published_files_need_no_options(name):
    path, roles = tn.datasets.fetch(name), list(tn.datasets.REGISTRY[name].columns)
    events = tn.read_events(path)
    assert (len(events.nodes), len(events)) == SIZES[name]
    plain = pd.read_csv(path, sep=r"\s+", names=roles, usecols=range(len(roles)))
    expected = plain.sort_values("time", kind="stable")[["source", "target", "time"]]
    np.testing.assert_array_equal(events.to_frame(), expected)


@pytest.mark.parametrize(
    ("text", "question", "options", "rows"),
    [
        ("source,id1,id2,t\nweb,a,b,1\n", "several columns", {"columns": "id1,id2,t"}, 1),
        ("p1,p2,t,from,to\na,b,1,9:00,9:30\n", "several columns", {"columns": "p1,p2,t"}, 1),
        ("from,to,start,end\na,b,1,9\n", "'end'.*explode", {"columns": "from,to,start"}, 1),
        ("from,to,date\na,b,45352\n", "date_format='excel'", {"time_unit": "d"}, 1),
        ("a,b,1700000000\na,b,1700000000000\n", "line 2.*finer unit", {"time_unit": "ms"}, 2),
        ("a b + 0\na b - 3\n", "end links", {"columns": "source,target,_,time"}, 2),
        ("from,to,t,op\na,b,0,ADD\na,b,1,DELETE\n", "end links", {"columns": "from,to,t"}, 2),
        ("1500000000 4 7\n1400000000 5 8\n", "columns=", {"columns": "i,j,t"}, 2),
        ("from,to,t\na,b,199912\na,b,200001\n", "'%Y%m'", {"date_format": "%Y%m"}, 2),
        ("pupil_id,club_id,t\n1,1,0\n2,1,1\n", "two_mode=True", {"two_mode": False}, 2),
        ("i,j,t,more\n1,2,0,7,7\n1,3,1,7,7\n", "4 names.*columns=", {"columns": "i,j,t"}, 2),
    ],
)
def test_a_question_names_the_option_that_settles_it(read, text, question, options, rows):
    with pytest.raises(ValueError, match=f"(?s){question}"):
        read(text)
    assert len(read(text, **options)) == rows


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("from,to,t\n4.47E+11,4.48E+11,0\n", "line 2: the source .* rounded"),
        ("from,to,t\n1,2,0\n3,-1,1\n", "line 3: the target '-1' may mean nobody"),
        ("from,to,t\n1,2,0\n3,unknown,1\n", "line 3: the target 'unknown' may mean nobody"),
        ("from,to,t\nx@a.org,y@a.org; z@a.org,0\n", "line 2: the target .* several.*explode"),
        ('from,to,t\nx,y,0\ny,z,1\nz,"x, y",2\n', "line 4: the target .* several"),
    ],
)
def test_labels_that_name_no_single_node_are_asked_about_in_files_only(read, text, question):
    with pytest.raises(ValueError, match=question):
        read(text)
    assert len(tn.read_events(pd.read_csv(io.StringIO(text)))) == text.count("\n") - 1


def test_labels_that_only_resemble_something_else(read):
    assert read('from,to,t\n"Lee, Ann",Lee,0\n').nodes == ["Lee", "Lee, Ann"]
    assert read("10.1.12.3 10.0.0.1 1700000000\n").nodes == ["10.0.0.1", "10.1.12.3"]
    assert read("Ann Lee,bo,0\nAnn\u00a0Lee,bo\u200b,1\n").nodes == ["Ann Lee", "bo"]


def test_two_kinds_of_node_are_kept_apart(read):
    assert read("% bip\n1 1 1 1400000000\n").nodes == ["source 1", "target 1"]
    assert read("user,movie,t\n1,1,0\n").nodes == ["movie 1", "user 1"]
    wide = "user,item,t,features\n1,1,0,0.5,0.5\n1,2,1,0.5,0.5\n"
    assert read(wide, columns="user,item,t").nodes == ["item 1", "item 2", "user 1"]
    assert read("from,to,t\n1,1,0\n", two_mode=True).nodes == ["from 1", "to 1"]
    assert read("user,item,t\n1,1,0\n", two_mode=False).nodes == [1]
    with pytest.raises(ValueError, match="two_mode=True"):
        tn.read_events(pd.DataFrame({"user": [1], "item": [1], "t": [0]}))


@pytest.mark.parametrize(
    "text",
    [
        "time,head,tail,relation\n1,a,b,x\n2,b,c,y\n",
        "tail,head,time\na,b,1\nb,c,2\n",
        "other_party,sender_party,time\nb,a,1\nc,b,2\n",
        "receiver_iban,sender_iban,time\nb,a,1\nc,b,2\n",
        "receiver_iban,sender,time\nb,a,1\nc,b,2\n",
        "toAccount,fromAccount,time,memo\nb,a,1,x\nc,b,2,y\n",
        "payee,payer,time\nb,a,1\nc,b,2\n",
        "SOURCE_WIKI\tTARGET_WIKI\tPAGE_ID\tTIMESTAMP\na\tb\tp\t1\nb\tc\tq\t2\n",
    ],
)
def test_a_header_gives_the_direction(read, text):
    assert rows_of(read(text)) == [("a", "b", 1), ("b", "c", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "a,b,source_class,target_class,t\n1,2,x,y,0\n2,3,y,x,1\n",
        "src_mac,src_port,dst_mac,dst_port,t\na,80,b,81,0\nb,81,c,80,1\n",
        "sender,reply_to_count,who,t\na,4,b,0\nb,5,c,1\n",
    ],
)
def test_a_word_in_a_name_settles_nothing_that_has_a_rival(read, text):
    with pytest.raises(ValueError, match="cannot tell"):
        read(text)


def test_dates_that_repeat_the_unix_times_are_passed_over(read):
    text = f"t,i,j,DateTime\n{MARCH},a,b,01/03/2024 02:00\n{MARCH + 20},a,c,01/03/2024 02:00\n"
    assert read(text).time.tolist() == [MARCH, MARCH + 20]
    with pytest.raises(ValueError, match="which of several columns is the time"):
        read(text.replace("2024", "2025"))


def test_ratings_are_two_mode_whatever_else_they_hold(read):
    with pytest.warns(ReadingWarning, match="'rating'"):
        events = read(f"userId,movieId,rating,timestamp\n7,7,4.5,{MARCH}\n")
    assert rows_of(events) == [("userId 7", "movieId 7", MARCH)]


def test_people_are_the_sources_in_any_order_of_columns(read):
    assert rows_of(read("t,item,user\n0,tea,ann\n")) == [("ann", "tea", 0)]


def test_u_and_i_are_asked_about_unless_the_file_is_dyglibs(read):
    assert rows_of(read("u,i,ts\n1,3,0\n2,3,9\n")) == [(1, 3, 0), (2, 3, 9)]
    with pytest.raises(ValueError, match="two_mode=True"):
        read("u,i,ts\n1,2,0\n2,1,9\n")
    assert read(",u,i,ts,label,idx\n0,1,2,0,0,1\n1,2,1,9,0,2\n").nodes == [1, 2]


def test_row_names_without_a_heading_never_shift_the_columns(read):
    text = "from to t\n1 5 6 0\n2 6 7 1\n"
    with pytest.raises(ValueError, match=r"columns=\['_', 'source'"):
        read(text, columns="from,to,t")
    assert rows_of(read(text, columns="_,source,target,time")) == [(5, 6, 0), (6, 7, 1)]


@pytest.mark.parametrize(
    ("heading", "unit"),
    [("time (min)", "min"), ("time_ms", "ms"), ("timeHours", "h"), ("Day", "d"), ("ts", None)],
)
def test_the_header_states_the_unit(read, heading, unit):
    text = f"from,to,{heading}\na,b,0\na,b,9000\n"
    assert read(text).time_unit == unit
    assert read(text, time_unit="w").time_unit == "w"


def test_a_day_may_be_a_unix_time_or_a_packed_date(read):
    for day in (MARCH, 20240301):
        assert read(f"from,to,day\na,b,{day}\n").describe()["first"] == "2024-03-01 00:00:00"
    assert read("a,b,20240301\n", time_unit="s").time[0] == 20240301
    with pytest.raises(ValueError, match="line 4: the time '20240231'"):
        read("a,b,20240131\na,b,20240201\na,b,20240202\na,b,20240231\n")


def test_no_date_lies_in_the_future(read):
    for options in ({}, {"date_format": "%d-%b-%y"}):
        events = read("a,b,24-Mar-65\na,b,01-Jan-72\na,b,01-Jan-04\n", **options)
        assert events.as_dates(events.time).year.tolist() == [1965, 1972, 2004]
    year = datetime.now().year % 100
    with pytest.raises(ValueError, match=r"line 2.*write the year in full"):
        read(f"a,b,24-Mar-{year - 1}\na,b,24-Mar-{year + 1}\n")


def test_old_dates_are_shown_as_dates(read):
    assert read("a,b,1503-01-01\n").describe()["first"] == "1503-01-01 00:00:00"


@given(
    st.lists(st.datetimes(datetime(1700, 1, 1), datetime(2200, 1, 1)), max_size=5),
    st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%Y", "%B %d, %Y", "%a, %d %b %Y"]),
    st.sampled_from(["", " %H:%M", " %I:%M:%S %p", " %H:%M:%S -0700 (PDT)"]),
)
def test_whatever_strftime_writes_is_read_as_strptime_would(read, dates, day, hour):
    texts = [f"{date:{day}{hour}}" for date in (datetime(2024, 3, 14, 12, 30), *dates)]
    elapsed = [datetime.strptime(text, day + hour) - datetime(1970, 1, 1) for text in texts]
    expected = sorted(x.total_seconds() + 7 * 3600 * ("PDT" in hour) for x in elapsed)
    assert read("".join(f"a;b;{text}\n" for text in texts)).time.tolist() == expected


def test_standard_input_plain_or_packed():
    text = b"1 2 100\n2 3 200\n1 3 4000\n"
    for data in (text, gzip.compress(text)):
        result = CliRunner().invoke(main, "predict - --window 9000 --method cn", input=data)
        assert result.stdout.splitlines()[1].startswith("1,2,1"), result.output


def test_the_command_line_takes_two_mode():
    result = CliRunner().invoke(main, "describe - --two-mode", input="from,to,t\n1,1,0\n")
    assert "'from 1', 'to 1'" in result.stdout
