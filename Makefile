# Each target sets up what it needs, in .venv. ARGS passes more flags to its command.
PYTHON ?= python3
OUT ?= tefuda.uf2
BIN := .venv/bin
TEFUDA := $(BIN)/python -m host_sim
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check

# A flag and its value, if that is set. The shell reads the value, so it needs no quoting.
export BOARD GAMES PORT UF2 OUT BOOTROM
flag = $(if $($(2)),$(1) "$$$(2)")

.PHONY: play flash image web test test-slow lint bench stand-in pictures reference

play: .venv/ready
	$(TEFUDA) play $(call flag,--board,BOARD) $(call flag,--games,GAMES) $(ARGS)

flash: .venv/ready
	$(TEFUDA) flash $(call flag,--board,BOARD) $(call flag,--games,GAMES) $(call flag,--port,PORT)

image: .venv/ready
	$(TEFUDA) image $(call flag,--micropython,UF2) $(call flag,--out,OUT) $(call flag,--board,BOARD) $(ARGS)

web: .venv/ready
	$(TEFUDA) web $(call flag,--games,GAMES) --out site --serve $(call flag,,PORT)

test: .venv/ready-dev
	$(BIN)/python -m pytest -q -n auto --dist worksteal $(ARGS)

test-slow: .venv/ready-dev
	$(BIN)/python -m pytest -q -n auto --dist worksteal -m slow --timeout 3600 $(ARGS)

lint: .venv/ready-dev .venv/stubs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --config-file mypy-pico.ini

bench: .venv/ready-dev
	$(TEFUDA) bench $(call flag,--uf2,UF2) $(call flag,--bootrom,BOOTROM) $(ARGS)

stand-in: .venv/ready-dev
	$(BIN)/python -m tests.real.stand_in

pictures: .venv/ready
	$(BIN)/python -m tools.pictures

reference: .venv/ready
	$(BIN)/python -m tools.reference

.venv/ready: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tefuda needs Python 3.11 or later; name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(PIP) install -r requirements.txt
	@touch $@

.venv/ready-dev: requirements-dev.txt .venv/ready
	$(PIP) install -r requirements-dev.txt
	@touch $@

.venv/stubs: | .venv/ready
	$(PIP) install --target $@ micropython-rp2-rpi-pico-stubs==1.27.0.post1 micropython-stdlib-stubs==1.27.0.post2
