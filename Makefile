# `make help` lists the targets; docs/testing.md explains them.

EXE = rookery
# Empty gives a plain build that runs on any CPU.
TARGET_CPU = native
FEATURES =
HOURS = 1
PYTHON = python3
# How the shipped net goes on learning; docs/training.md explains the flags.
NET_RECIPE = --games 40000 --ramp 0 --window 1 --gate 0.02 --random-plies 2 --varied-plies 10 --win-score 400 \
	--quick 0.2 --stop-men 12 --study-nodes 6000 --study-every 13 --inner-depth 5 \
	--rate 0.00002 --square-pace 0.4 --finish-rate 0.0001 --outer-rate 0.4 --shared-error 0.04 \
	--inner-scale 1.02 --depth-weight 0.3 --ending-weight 0.5 --blend 0.7
# The recipe's public openings and tablebases, which are too large to ship.
NET_DATA = $(wildcard .runs/data)
NET_DATA_FLAGS = $(if $(NET_DATA),--syzygy "$(NET_DATA)/syzygy" --labels 3 \
	$(foreach book,unbalanced.epd=0.3 balanced.epd=0.15 endgames.epd=0.03,--book "$(NET_DATA)/openings/$(book)"))

SUFFIX = $(if $(filter Windows_NT,$(OS)),.exe)
# Builds with different flags would otherwise keep replacing each other's dependencies.
TARGET_DIR = target$(if $(TARGET_CPU),/$(TARGET_CPU))
# The compiler likes SSE4a for shuffles, but AMD's processors stall on it amid AVX code.
NO_SSE4A = $(if $(findstring host: x86_64,$(shell rustc -vV)),-C target-feature=-sse4a)
RELEASE = RUSTFLAGS="$(strip $(RUSTFLAGS) $(if $(TARGET_CPU),-C target-cpu=$(TARGET_CPU) $(NO_SSE4A)))" \
	cargo build --release --target-dir $(TARGET_DIR)

# The build wants an absolute path, and $(abspath) would split one with spaces.
ifneq ($(EVALFILE),)
ifeq ($(filter /%,$(firstword $(EVALFILE)))$(findstring :/,$(EVALFILE)),)
override EVALFILE := $(CURDIR)/$(EVALFILE)
endif
export EVALFILE
endif

flag = $(if $(2),--$(1) "$(2)")
ENGINE_FLAG = $(call flag,engine,$(ENGINE))
MATCH_FLAGS = $(strip $(ENGINE_FLAG) $(call flag,tc,$(TC)) $(call flag,nodes,$(NODES)) \
	$(call flag,threads,$(THREADS)) $(call flag,hash,$(HASH)) $(call flag,games,$(GAMES)) \
	$(call flag,concurrency,$(CONCURRENCY)) $(call flag,book,$(BOOK)) $(ARGS))

.PHONY: engine tune test lint sprt gauntlet resume spsa net speed help
.PHONY: dist distcheck wine openbench
.NOTPARALLEL:

engine: ## Build ./rookery for this CPU [EXE=name EVALFILE=net]
	+$(RELEASE) --package rookery --bin rookery $(call flag,features,$(FEATURES))
	@mkdir -p "$$(dirname "$(EXE)")"
	@cp $(TARGET_DIR)/release/rookery$(SUFFIX) "$(EXE).partial"
	@mv -f "$(EXE).partial" "$(EXE)$(SUFFIX)"

tune: EXE = .runs/rookery-tune
tune: ## Build .runs/rookery-tune, in which every tunable is a UCI option [EXE=name]
	$(MAKE) engine FEATURES=tune EXE="$(EXE)"

test: ## Run the Rust tests [ROOKERY_SYZYGY=folder replaces the shipped tablebases]
	+cargo test --workspace

lint: ## Run rustfmt, clippy, ruff and mypy
	cargo fmt --all --check
	+cargo clippy --workspace --all-targets -- -D warnings
	+cargo clippy --workspace --all-targets --features rookery/tune -- -D warnings
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m ruff check
	$(PYTHON) -m mypy

sprt: ## Test the working tree against a revision: BASE=rev [PRESET="short gain" match settings]
	$(if $(BASE),,$(error name the revision to test against, as in `make sprt BASE=main`))
	$(PYTHON) -m bench sprt "$(BASE)" $(addprefix --preset=,$(PRESET)) $(MATCH_FLAGS)

gauntlet: ## Play other engines [OPPONENTS="glaurung path/to/engine" match settings]
	$(PYTHON) -m bench gauntlet $(OPPONENTS) $(MATCH_FLAGS)

resume: ## Go on with the newest interrupted sprt, gauntlet or match [RUN=folder]
	$(PYTHON) -m bench resume $(if $(RUN),"$(RUN)") $(ARGS)

spsa: ## Tune the search, or resume the tune [PARAMS="name name=start" match settings]
	$(PYTHON) -m tuning.spsa $(PARAMS) $(MATCH_FLAGS)

net: ## Train a net by self-play, in .runs/net [HOURS=1 NET_DATA=.runs/data]
	+$(RELEASE) --package rookery-tuning
	$(TARGET_DIR)/release/rookery-tuning net --hours $(HOURS) --dir .runs/net $(NET_RECIPE) $(NET_DATA_FLAGS) $(ARGS)

openbench: ## Run your OpenBench's server and worker on loopback: OPENBENCH=checkout [FASTCHESS=program]
	$(if $(OPENBENCH),,$(error name your checkout, as in `make openbench OPENBENCH=../OpenBench`))
	$(PYTHON) -m tuning.openbench "$(OPENBENCH)" --fastchess "$(or $(FASTCHESS),fastchess)" $(ARGS)

speed: ## Measure speed, as ratios within one run [PARTS="perft nps"]
	$(PYTHON) -m bench speed $(PARTS) $(ENGINE_FLAG) $(ARGS)

dist: ## Build an archive for each platform [DIST=folder PLATFORMS="x86_64-windows"]
	$(PYTHON) -m bench dist $(PLATFORMS) $(call flag,dist,$(DIST))

distcheck: ## Compare the archives' bench counts, under Wine and QEMU too [DIST=folder]
	$(PYTHON) -m bench distcheck $(call flag,dist,$(DIST)) $(ARGS)

wine: ## Play strict games with the Windows archive, under Wine [DIST=folder GAMES NODES TC]
	$(PYTHON) -m bench wine $(call flag,dist,$(DIST)) $(MATCH_FLAGS)

help: ## List the targets
	@awk -F ': ## ' '/^[a-z]+: ## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile
	@echo
	@echo 'Match settings: TC NODES THREADS HASH GAMES CONCURRENCY BOOK ENGINE'
	@echo 'ARGS="..." passes further flags to the tool; ARGS=--help lists them.'
