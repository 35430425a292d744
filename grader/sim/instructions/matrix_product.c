/* The products of tensor cores, with the arithmetic of an H100, which docs/simulator.md describes.
 */
#include "sim/copies.h"
#include "sim/fragments.h"
#include "sim/instructions.h"
#include "sim/instructions/formats.h"
#include "sim/state.h"

#include <math.h>

/* The most elements in a factor and in a sum. */
enum { MAX_ELEMENTS = 16 * 256, MAX_SUMS = 256 };
/* A sum keeps this many bits below its greatest exponent, which is never less than the least. */
enum { KEPT_BITS = 25, LEAST_EXPONENT = -133, EXPONENT_OF_ZERO = -1000 };

typedef struct Product {
    const Op *op;
    Row *rows;
    Fragment a, b, c, d;
    unsigned depth;
} Product;

static uint64_t element_of(const Product *product, const Fragment *fragment, unsigned first_input,
                           unsigned lane, unsigned element) {
    unsigned at = element * fragment->type.bits;
    unsigned register_bits = fragment_register_bits(fragment);
    return op_input(product->op, product->rows, first_input + at / register_bits, lane) >>
               at % register_bits &
           low_bits(fragment->type.bits);
}

/* Puts element k of line i at i * line_step + k * step. */
static void gather(const Product *product, const Fragment *fragment, unsigned first_input,
                   unsigned line_step, unsigned step, uint64_t *elements) {
    memset(elements, 0, sizeof *elements * fragment->rows * fragment->columns);
    for (unsigned tile = 0; tile < fragment->tiles; tile++) {
        Spot corner = fragment_tile(fragment, tile);
        for (unsigned i = 0; i < fragment->run; i++)
            for (unsigned lane = 0; lane < SIM_LANES; lane++)
                elements[(corner.line + lane / LINE_LANES) * line_step +
                         (corner.along + lane % LINE_LANES * fragment->run + i) * step] =
                    element_of(product, fragment, first_input, lane, tile * fragment->run + i);
    }
}

/* The sums are by rows. */
static void scatter(const Product *product, const uint64_t *sums) {
    const Fragment *d = &product->d;
    unsigned each = fragment_register_bits(d) / d->type.bits;
    for (unsigned output = 0; output < d->registers; output++) {
        Spot corner = fragment_spot(d, 0, output * each);
        for (unsigned lane = 0; lane < SIM_LANES; lane++) {
            uint64_t value = 0;
            for (unsigned i = 0; i < each; i++) {
                unsigned line = corner.line + lane / LINE_LANES;
                unsigned along = corner.along + lane % LINE_LANES * d->run + i;
                value |= sums[d->by_columns ? along * d->columns + line : line * d->columns + along]
                         << i * d->type.bits;
            }
            op_output(product->op, product->rows, output, lane, value);
        }
    }
}

static int64_t integer_term(const Product *product, uint64_t a, uint64_t b) {
    if (product->op->operation == OPERATION_XOR)
        return (int64_t)(a ^ b);
    return (int64_t)(type_extend(product->a.type, a) * type_extend(product->b.type, b));
}

static double as_double(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Integers and doubles are summed as a loop would sum them. */
static uint64_t exact_sum(const Product *product, const uint64_t *row, const uint64_t *column,
                          uint64_t addend) {
    unsigned columns = product->d.columns;
    if (product->d.type.bits == 64) {
        double sum = as_double(addend);
        for (unsigned k = 0; k < product->depth; k++)
            sum = fma(as_double(row[k]), as_double(column[k * columns]), sum);
        return float_bits(product->d.type, sum);
    }
    int64_t sum = (int32_t)addend;
    for (unsigned k = 0; k < product->depth; k++)
        sum += integer_term(product, row[k], column[k * columns]);
    if (product->op->mode.finite)
        sum = sum < INT32_MIN ? INT32_MIN : sum > INT32_MAX ? INT32_MAX : sum;
    return (uint32_t)sum;
}

typedef struct Factor {
    double values[MAX_FACTOR];
    int exponents[MAX_FACTOR];
} Factor;

/* A subnormal has the least exponent of its format. */
static int exponent_of(Format format, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7FF) - 1023;
    return value == 0 || !isfinite(value) ? EXPONENT_OF_ZERO
           : exponent > -format.bias      ? exponent
                                          : 1 - format.bias;
}

/* Floats of eight bits are multiplied as halves. */
static void read_factor(const Fragment *fragment, const uint64_t *elements, Factor *factor) {
    Format format = format_of(fragment->type);
    Format multiplied = format.bits == 8 ? format_of((PtxType){PTX_FLOAT, 16, false}) : format;
    for (unsigned i = 0; i < fragment->rows * fragment->columns; i++) {
        factor->values[i] = format_value(format, elements[i]);
        factor->exponents[i] = exponent_of(multiplied, factor->values[i]);
    }
}

/* A half is rounded to the nearest, and a float towards zero, though not away from infinity. */
static double rounded(Format format, double sum) {
    if (format.bits == 16)
        return format_value(format, format_bits(format, sum));
    if (!(fabs(sum) < 0x1p128))
        return sum * INFINITY;
    float nearest = (float)sum;
    return fabsf(nearest) > fabs(sum) ? nextafterf(nearest, 0) : nearest;
}

/* One pass of the hardware over the terms in `taken`, for eight neighbouring sums of a row. */
static void add_terms(const Product *product, const Factor *a, const Factor *b, unsigned row,
                      unsigned column, uint32_t taken, double *sums) {
    Format format = format_of(product->d.type);
    int greatest[TILE_LINES];
    double scales[TILE_LINES];
    double totals[TILE_LINES];
    double plain[TILE_LINES];
    for (unsigned i = 0; i < TILE_LINES; i++) {
        greatest[i] = exponent_of(format_of(product->c.type), sums[i]);
        plain[i] = sums[i];
    }
    FOR_EACH_LANE(k, taken) {
        int exponent = a->exponents[row * product->depth + k];
        double value = a->values[row * product->depth + k];
        size_t first = k * product->d.columns + column;
        for (size_t i = 0; i < TILE_LINES; i++) {
            int sum = exponent + b->exponents[first + i];
            greatest[i] = sum > greatest[i] ? sum : greatest[i];
            plain[i] += value * b->values[first + i];
        }
    }
    bool finite = true;
    for (unsigned i = 0; i < TILE_LINES; i++) {
        scales[i] =
            power_of_two(KEPT_BITS - (greatest[i] > LEAST_EXPONENT ? greatest[i] : LEAST_EXPONENT));
        totals[i] = trunc(sums[i] * scales[i]);
        finite &= isfinite(plain[i]) != 0;
    }
    FOR_EACH_LANE(k, taken) {
        double value = a->values[row * product->depth + k];
        const double *others = &b->values[k * product->d.columns + column];
        /* A finite term fits an int, and that conversion is the faster. */
        for (size_t i = 0; finite && i < TILE_LINES; i++)
            totals[i] += (int32_t)(value * others[i] * scales[i]);
        for (size_t i = 0; !finite && i < TILE_LINES; i++)
            totals[i] += trunc(value * others[i] * scales[i]);
    }
    for (unsigned i = 0; i < TILE_LINES; i++)
        sums[i] = isfinite(plain[i]) ? rounded(format, totals[i] / scales[i]) + 0 : plain[i];
}

static void add_tile_line(const Product *product, const Factor *a, const Factor *b, unsigned row,
                          unsigned column, double *sums) {
    uint32_t all = (uint32_t)low_bits(product->depth);
    if (product->a.type.bits == 8) {
        double apart[TILE_LINES] = {0};
        add_terms(product, a, b, row, column, all & 0x33333333, apart);
        add_terms(product, a, b, row, column, all & 0xCCCCCCCC, apart);
        for (unsigned i = 0; i < TILE_LINES; i++)
            sums[i] += apart[i];
    } else if (product->a.type.bits == 32 && product->op->opcode != OPCODE_MATRIX_PRODUCT) {
        add_terms(product, a, b, row, column, all & 0xF, sums);
        add_terms(product, a, b, row, column, all & ~0xFU, sums);
    } else {
        add_terms(product, a, b, row, column, all, sums);
    }
}

static void multiply_floats(const Product *product, const uint64_t *a, const uint64_t *b,
                            uint64_t *sums) {
    Factor factors[2];
    read_factor(&product->a, a, &factors[0]);
    read_factor(&product->b, b, &factors[1]);
    for (unsigned at = 0; at < product->d.rows * product->d.columns; at += TILE_LINES) {
        double values[TILE_LINES];
        for (unsigned i = 0; i < TILE_LINES; i++)
            values[i] = format_value(format_of(product->c.type), sums[at + i]);
        add_tile_line(product, &factors[0], &factors[1], at / product->d.columns,
                      at % product->d.columns, values);
        for (unsigned i = 0; i < TILE_LINES; i++)
            sums[at + i] = float_bits(product->d.type, values[i]);
    }
}

static void multiply(const Op *op, Row *rows, Lanes lanes, Warp *warp) {
    (void)lanes, (void)warp;
    Product product = {op,
                       rows,
                       fragment_of(op, ROLE_A),
                       fragment_of(op, ROLE_B),
                       fragment_of(op, ROLE_C),
                       fragment_of(op, ROLE_D),
                       0};
    unsigned columns = product.d.columns;
    product.depth = product.a.columns;
    uint64_t a[MAX_ELEMENTS];
    uint64_t b[MAX_ELEMENTS];
    uint64_t sums[MAX_SUMS];
    bool by_columns = product.c.by_columns;
    gather(&product, &product.a, 0, product.depth, 1, a);
    gather(&product, &product.b, product.a.operands, 1, columns, b);
    gather(&product, &product.c, product.a.operands + product.b.operands, by_columns ? 1 : columns,
           by_columns ? columns : 1, sums);
    if (type_is_float(product.d.type) && product.d.type.bits < 64)
        multiply_floats(&product, a, b, sums);
    else
        for (unsigned at = 0; at < product.d.rows * columns; at++)
            sums[at] =
                exact_sum(&product, &a[at / columns * product.depth], &b[at % columns], sums[at]);
    scatter(&product, sums);
}

const Op *meet_for_product(Meeting *meeting, Op *spare) {
    if (!meet_as_whole_warp(meeting))
        return NULL;
    const Sim *sim = meeting->warp->sim;
    const Op *op = meeting->parties[0].op;
    bool covering = copies_see_product(meeting->warp);
    for (size_t i = 0; i < sim->hook_count; i++) {
        const Hook *hook = &sim->hooks[i];
        if (hook->blanks_product == NULL || !hook->blanks_product(hook->state, covering))
            continue;
        *spare = *op;
        for (unsigned input = 0; input < fragment_of(op, ROLE_A).operands; input++)
            spare->in[input] = ROW_ZERO;
        return spare;
    }
    return op;
}

void meet_to_multiply(Meeting *meeting) {
    const Party *party = meeting->parties;
    const Sim *sim = meeting->warp->sim;
    Op spare;
    const Op *op = meet_for_product(meeting, &spare);
    if (op != NULL && (sim->options.plain || !sim->vector.product(op, party->frame->rows)))
        run_rounded(multiply, op, party->frame->rows, party->lanes, meeting->warp);
}
