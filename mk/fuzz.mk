# libFuzzer targets: each tests/fuzz/NAME_fuzz.c and the other NAME_*.c, with any seeds in
# tests/fuzz/NAME/ and any dictionary in tests/fuzz/NAME.dict.
# What they learn, and any crash, stays in $(BUILD)/fuzz/.
FUZZ_SECONDS ?= 60
FUZZ := $(BUILD)/fuzz
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_OBJECTS := $(patsubst $(BUILD)/obj/%,$(FUZZ)/obj/%,$(call objects_of,base wire ptx sim checks timing device))
FUZZ_COMPILE = clang $(filter-out -Werror,$(GRADER_FLAGS)) -w $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP

# Tracing the comparisons of a running kernel takes most of the time, and steers no mutation of its text.
$(patsubst %,$(FUZZ)/obj/grader/%/%.o,base ptx sim checks timing): FUZZ_COMPILE += -fno-sanitize-coverage=trace-cmp

# Here only the grader's edges count. The socket's runner is steered by its own too.
$(FUZZ)/obj/tests/fuzz/ptx_%.o: FUZZ_COMPILE += -fno-sanitize=fuzzer-no-link

$(FUZZ)/obj/%.o: %.c | need-libfuzzer
	@mkdir -p $(@D)
	@$(FUZZ_COMPILE) -c $< -o $@

$(FUZZ)/obj/%.avx2.o: %.c | need-libfuzzer
	@mkdir -p $(@D)
	@$(FUZZ_COMPILE) -mavx2 -mfma -mbmi -mbmi2 -mpopcnt -c $< -o $@

$(foreach name,$(FUZZ_NAMES),$(eval $(FUZZ)/$(name)_fuzz: \
    $(patsubst %.c,$(FUZZ)/obj/%.o,$(wildcard tests/fuzz/$(name)_*.c))))
$(FUZZ_NAMES:%=$(FUZZ)/%_fuzz): $(FUZZ_OBJECTS)
	@clang $(FUZZ_FLAGS) -fsanitize=fuzzer -o $@ $^ -lm -pthread

# The kernels of the recorded and the faulty programs are seeds too, but for one that nvcc refuses.
FUZZ_PROGRAMS := $(filter-out %/parent_waits_for_child.cu, \
    $(wildcard tests/hardware/programs/*.cu tests/mistakes/*.cu tests/mistakes/further/*.cu))
$(FUZZ)/seeded/%: % tests/fuzz/kernels.awk | need-nvcc
	@mkdir -p $(@D) $(FUZZ)/ptx
	@nvcc -w -arch=sm_90 -rdc=true -Icommon -ptx $< -o $@
	@awk -v prefix=$(FUZZ)/ptx/$(basename $(<F)) -v most_bytes=12000 -f tests/fuzz/kernels.awk $@
fuzz-ptx: $(FUZZ_PROGRAMS:%=$(FUZZ)/seeded/%)

# With so many edges, libFuzzer's entropic schedule takes twice as long as the runs themselves.
$(FUZZ_NAMES:%=fuzz-%): fuzz-%: $(FUZZ)/%_fuzz
	@mkdir -p $(FUZZ)/$*
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -rss_limit_mb=4096 -verbosity=0 -print_funcs=0 -entropic=0 \
	    -print_final_stats=1 -artifact_prefix=$(FUZZ)/$*- \
	    $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $(FUZZ)/$* $(wildcard tests/fuzz/$*/)

.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)
.SECONDEXPANSION:
fuzz: $$(call selected,$(FUZZ_NAMES:%=fuzz-%)) ## Fuzz the PTX parser and the socket [ONLY=name] [FUZZ_SECONDS=60]

-include $(if $(wildcard $(FUZZ)/obj),$(shell find $(FUZZ)/obj -name '*.d'))
