"""Reading users' files: right, or else an error that names the cause and the remedy.

`read_events` and `read_graph` take these steps:

1. `sources` turns a file or a DataFrame into a `Table` of cells.
2. `columns` says which column is the source, the target, the time and the count.
3. `ends`, `numbers` and `times` turn those columns' cells into nodes, counts and times.
"""

from tempnet.reading.files import UnreadableFileError
from tempnet.reading.table import ReadingWarning
