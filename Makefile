PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

COMPILE := uv pip compile -q --universal --python-version 3.14 --no-header --no-annotate

# Prints which Python this is, or nothing if it is too old.
IDENTIFY := -c 'import sys; sys.version_info >= (3, 14) and print(sys.version)' 2>/dev/null
OFFERED := $(shell $(PYTHON) $(IDENTIFY))
# In a .venv that was moved, copied or half made, pip fails or names another folder.
IN_USE := $(shell $(BIN)/pip --version 2>/dev/null | grep -qF "$$(pwd -P)/.venv" \
	&& $(BIN)/python $(IDENTIFY))
# A sound .venv is kept, unless PYTHON= asks for another Python.
WANTED := $(if $(filter file,$(origin PYTHON)),$(IN_USE),$(OFFERED))
SOUND := $(and $(IN_USE),$(findstring $(IN_USE),$(WANTED)))
TOO_OLD = $(PYTHON) is not Python 3.14 or later. Install one and name it: \
	make $(or $(MAKECMDGOALS),book) PYTHON=python3.15

.PHONY: book pdf test standalone lint lab refresh data instructor assignments pins clean afresh

book: $(READY)  ## Build the book from its stored outputs, into _build/html
	$(BIN)/jupyter-book build . -W -n --keep-going

pdf: book  ## Print the whole book to _build/book.pdf; needs Chromium or Chrome
	$(BIN)/python -m tools.pdf

test: lint book  ## Run ruff, mypy, the tests, the doctests and every notebook
	$(BIN)/pytest --nbval -n auto --maxprocesses 4 --dist loadscope

standalone: book  ## Run a chapter from its download alone, in a new environment
	$(BIN)/python -m tools.standalone

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lab: book  ## Open your own copies of the notebooks, in lab/
	$(BIN)/python -m tools.lab
	$(BIN)/jupyter lab lab/00-contents.ipynb

refresh: $(READY)  ## Run the notebooks (or those in ONLY=...) and store their outputs
	$(BIN)/python -m tools.refresh $(ONLY)

data: $(READY)  ## Download the datasets
	$(BIN)/tempnet fetch

instructor: $(READY)  ## Add nbgrader, which only instructors need
	$(BIN)/python -m pip install --quiet -r requirements-instructor.txt

assignments: instructor  ## Make the student copies from their sources
	$(BIN)/python -m classroom release

pins:  ## Recompile the pinned requirements; needs uv
	$(COMPILE) pyproject.toml requirements.in -o requirements.txt
	$(COMPILE) requirements-instructor.in -c requirements.txt -o requirements-instructor.txt

clean:
	rm -rf _build

$(BIN)/pip: $(if $(SOUND),,afresh)
	$(if $(OFFERED),,$(error $(TOO_OLD)))
	$(PYTHON) -m venv --clear .venv

$(READY): $(BIN)/pip requirements.txt pyproject.toml
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@
