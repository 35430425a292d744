# Tests and benchmarks. Their files are found by wildcard.
UNIT_SOURCES := $(wildcard tests/unit/*_test.c)
UNIT_MAIN := $(BUILD)/obj/tests/unit/main.o
UNIT_HELPERS := $(filter-out %_test.o $(UNIT_MAIN), \
                  $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard tests/unit/*.c tests/unit/*/*.c)))
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(call selected,$(UNIT_SOURCES)))
# With an empty cache these would take a plain `make test` past 8 minutes. .ci/run has them.
LONG_TESTS := $(wildcard $(patsubst %,tests/e2e/%.sh, \
                adding_a_task answers blame eight_labs handouts hardware help student_kit your_course))
LEFT_OUT := $(if $(ONLY)$(EXCEPT)$(CASE),,$(LONG_TESTS))
END_TO_END_TESTS := $(filter-out $(LEFT_OUT),$(call selected,$(wildcard tests/e2e/*.sh)))

# Debian's Check is a static library that calls subunit.
CHECK_LIBRARIES = -lcheck $(if $(findstring /,$(shell $(CC) -B.toolchain/libraries/lib/ -print-file-name=libsubunit.so)),-lsubunit)

$(UNIT_SOURCES:%.c=$(BUILD)/obj/%.o) $(UNIT_MAIN) $(UNIT_HELPERS): \
    | need-check need-libpng $(INSTRUCTOR_NEEDS)
$(BUILD)/obj/unit-helpers.a: $(UNIT_HELPERS)

$(BUILD)/tests/%_test: $(BUILD)/obj/tests/unit/%_test.o $(UNIT_MAIN) $(BUILD)/obj/unit-helpers.a \
                       $(INSTRUCTOR_ARCHIVE) $(STUDENT_ARCHIVE) | $(BUILD)/lib/lockstep/libraries
	@mkdir -p $(@D)
	@$(LINK) $(CHECK_LIBRARIES) $(INSTRUCTOR_LIBRARIES)

# This one compiles and runs CUDA.
$(BUILD)/tests/viva_test: | runner-objects

# This one runs lockstep-grade's commands, with a judge and a disk of its own.
$(BUILD)/tests/term_test: $(filter-out %/grade_main.o,$(GRADE_COMMANDS))
$(BUILD)/tests/term_test: private CHECK_LIBRARIES += \
    $(foreach name,judge_task file_read rename fdatasync,-Wl,--wrap=$(name))

.PHONY: test test-slow bench
test: NEEDS += check
test: $(UNIT_TESTS) ## Run the tests [ONLY=file] [CASE=name] [CUDA=12] [SANITIZE=1]
test: $(if $(END_TO_END_TESTS),student-tools $(if $(GRADE_COMMANDS),instructor-tools))
	@$(if $(LEFT_OUT),echo "Left out for time (EXCEPT=none runs them too): $(notdir $(LEFT_OUT))")
	@tests/run.sh $(END_TO_END_TESTS) $(UNIT_TESTS)

test-slow: student-tools instructor-tools ## Run the tests that take longer [ONLY=file] [CASE=name]
	@tests/run.sh $(call selected,$(wildcard tests/slow/*.sh))

bench: student-tools $(if $(GRADE_COMMANDS),instructor-tools) ## Measure the speed targets [ONLY=file]
	@status=0; for script in $(call selected,$(wildcard bench/*.sh)); do \
	    echo "== $$script"; MAKEFLAGS= MAKELEVEL= bash $$script || status=1; \
	done; exit $$status
