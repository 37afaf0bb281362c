"""Headers whose words say which way the links run, and files that need another reader."""

import io

import pytest

import tempnet as tn


def read(text, **options):
    return tn.read_events(io.BytesIO(text.encode()), **options)


@pytest.mark.parametrize(
    "header",
    [
        "dstip,srcip",
        "dstaddr,srcaddr",
        "called_number,calling_number",
        "end_station,start_station",
        "infectee,infector",
    ],
)
def test_a_receiver_named_first_is_still_the_target(header):
    events = read(f"{header},time\nb,a,1\nc,a,2\nc,b,3\n")
    assert events.to_frame().to_numpy().tolist() == [["a", "b", 1], ["a", "c", 2], ["b", "c", 3]]


def test_of_two_kinds_of_thing_the_one_with_an_id_is_the_node():
    events = read("userId,movieId,tag,timestamp\n1,7,funny,1400137357\n2,7,long,1401040788\n")
    assert events.to_frame()[["source", "target"]].to_numpy().tolist() == [[1, 7], [2, 7]]


def test_double_colons_are_named():
    with pytest.raises(ValueError, match="'::' separates"):
        read("1::1193::5::978300760\n2::661::3::978302119\n")


def test_a_pajek_file_with_no_vertex_lines_says_so(tmp_path):
    path = tmp_path / "bare.net"
    path.write_text("*Vertices 3\n*Edges\n1 2\n2 3\n")
    with pytest.raises(ValueError, match="lists no vertices"):
        tn.read_graph(path)
