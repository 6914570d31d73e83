# "make" and "make install" are PGXS's.  "make demo", "make test" and the other
# targets at the end work on a bare Debian, and install what they need.

EXTENSION = wete
MODULE_big = wete
EXTVERSION := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" wete.control)

# The scripts are made of these parts.  The rest use the first two, and the last
# checks what they made.
SQL_FIRST = sql/macros.sql sql/types.sql
SQL_LAST = sql/trust.sql
SQL_PARTS = $(SQL_FIRST) \
	$(sort $(filter-out $(SQL_FIRST) $(SQL_LAST) sql/wete--%,$(wildcard sql/*.sql))) $(SQL_LAST)
LAST_RELEASE = 1.1
INSTALL_SQL = sql/wete--$(EXTVERSION).sql
UPDATE_SQL = sql/wete--$(LAST_RELEASE)--$(EXTVERSION).sql

# Every release's scripts are committed, so that a change to them can be reviewed.
DATA = $(sort $(INSTALL_SQL) $(UPDATE_SQL) $(wildcard sql/wete--*.sql sql/wete--*.control))

SCRIPTS = scripts/wete-encoder scripts/wete-label

include src/core.mk
OBJS = $(CORE_OBJS) $(patsubst %.c,%.o,$(wildcard src/pg/*.c src/pg/*/*.c))

# "make ASSERTS=yes" compiles the assertions in.
PG_CPPFLAGS = $(CORE_CPPFLAGS) -I. $(if $(ASSERTS),,-DNDEBUG)
PG_CFLAGS = $(CORE_CFLAGS) $(if $(findstring clang,$(CC)),$(CLANG_FLAGS))
SHLIB_LINK = $(CORE_LIBS)

# PGXS's flags and headers suit the compiler that built the server, often gcc.
CLANG_FLAGS = -Wno-unknown-warning-option -Wno-ignored-optimization-argument \
	-Wno-ignored-attributes -Wno-compound-token-split-by-macro -Qunused-arguments

REGRESS = $(sort $(basename $(notdir $(wildcard test/sql/*.sql))))
REGRESS_OPTS = --inputdir=test --load-extension=wete --encoding=UTF8
EXTRA_CLEAN = build

# The JIT has nothing to inline here, and its bitcode would lack the kernels'
# compiler flags.
override with_llvm = no

PG_CONFIG ?= pg_config
export PG_CONFIG
PGXS := $(wildcard $(shell $(PG_CONFIG) --pgxs 2>/dev/null))
ifneq ($(PGXS),)
include $(PGXS)
else
all install:
	$(error PostgreSQL's development files were not found: run "scripts/setup build", or set PG_CONFIG)
endif

$(OBJS): $(CORE_HEADERS)
$(filter src/pg/%,$(OBJS)): $(wildcard src/pg/*.h src/pg/*/*.h)
%/avx2.o: CFLAGS += $(AVX2_FLAGS)
%/avx512.o: CFLAGS += $(AVX512_FLAGS)

# The report's page, with its style and scripts in place, as a list of bytes.
PAGE = src/report/page
src/pg/aggregates/report.o: build/report.inc
build/report.js: $(patsubst %,$(PAGE)/%.js,elements figures glance detail answer charts atlas export main)
	@mkdir -p $(@D)
	cat $^ > $@
build/report.inc: $(PAGE)/page.html $(PAGE)/style.css build/report.js
	sed -e '/<style>/r $(word 2,$^)' -e '/<script>/r $(word 3,$^)' $< | \
		od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' > $@

.DELETE_ON_ERROR:
all: $(INSTALL_SQL) $(UPDATE_SQL)
$(INSTALL_SQL): sql/expand.awk $(SQL_PARTS)
	awk -f $^ > $@
$(UPDATE_SQL): sql/expand.awk $(SQL_PARTS)
	awk -v from=$(LAST_RELEASE) -f $^ > $@

-include gpu/extension.mk

# Debian's and PGDG's packages keep the server's programs off the PATH, so there
# wete's get links.  A staged install leaves that to its packager.
LINKDIR = $(if $(DESTDIR),,$(if $(filter /usr/lib/postgresql/% /usr/pgsql-%,$(bindir)),/usr/local/bin))
INSTALLED_SCRIPTS = $(addprefix $(DESTDIR)$(bindir)/,$(notdir $(SCRIPTS)))
ifneq ($(PGXS),)
.PHONY: install-links uninstall-scripts
install: install-links
install-links:
	$(if $(LINKDIR),ln -sf $(INSTALLED_SCRIPTS) '$(LINKDIR)')

# PGXS's own rule would look for them in a folder "scripts".
uninstall: uninstall-scripts
uninstall-scripts:
	rm -f $(INSTALLED_SCRIPTS)
	$(if $(LINKDIR),find '$(LINKDIR)' -maxdepth 1 -lname '$(bindir)/wete-*' -delete)
endif

# The scripts read FILE, COLUMN, TOPICS and ENCODER from the environment.  $(value)
# keeps make from expanding anything in a name.
override FILE := $(value FILE)
override COLUMN := $(value COLUMN)
export FILE COLUMN TOPICS ENCODER

.PHONY: demo test lint test-arm64 test-versions deb dist image version
demo test lint test-arm64 image:
	@scripts/$@
test-versions:
	@scripts/test-conda 13 14 15 16 17 18
deb dist:
	@scripts/package $@
version:
	@echo $(EXTVERSION)
