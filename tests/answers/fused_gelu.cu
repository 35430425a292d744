// naive: in_steps<3>
// answer: flat<Blocks<256>,given> full
// answer: flat<Blocks<32,8>,fast_tanh> full
// answer: flat<Strided<40,1024>,with_erf> full
// answer: flat<WarmedUp<Blocks<8,8>>,as_sigmoid> full
// answer: by_fours full
// answer: in_steps<3> 8 keep the value in a variable
// answer: in_steps<2> 10 keep the value in a variable
// answer: flat<Blocks<1,64>,given> 10 only a part of each sector
// answer: row_by_row 13 48 kernel launches
// answer: flat<Blocks<256>,from_exp> 1 only large inputs go wrong
// answer: flat<Blocks<256>,bias_by_row> 1 belongs to the column
// answer: flat<Strided<2,1024>,given> 8 2 blocks do it all
// answer: flat<OneThread,given> 8 one warp
// answer: on_host 8 inputs
#include "answers.h"
#include "lab14.h"

enum Style { given, fast_tanh, with_erf, as_sigmoid, from_exp, bias_by_row };

template <Style STYLE> __device__ float activate(float x) {
    float u = 0.7978846f * (x + 0.044715f * x * x * x);
    if (STYLE == fast_tanh) {
        /* The simulator's instruction is exact, so the greatest error of a GPU's is added. */
        asm("tanh.approx.f32 %0, %0;" : "+f"(u));
        return 0.5f * x * (1 + u * (1 - 0x1p-11f));
    }
    if (STYLE == with_erf)
        return 0.5f * x * (1 + erff(x * 0.70710678f));
    if (STYLE == as_sigmoid)
        return x / (1 + __expf(-2 * u));
    if (STYLE == from_exp)
        return 0.5f * x * (1 + (expf(2 * u) - 1) / (expf(2 * u) + 1));
    return gelu(x);
}

template <Style STYLE> struct Fused {
    const float *in, *bias, *gate;
    int columns;
    __device__ float operator()(int x, int y) const {
        int i = y * columns + x;
        return activate<STYLE>(in[i] + bias[STYLE == bias_by_row ? y % columns : x]) * gate[i];
    }
};

template <class Run, Style STYLE>
cudaError_t flat(const float *in, const float *bias, const float *gate, float *out, int rows,
                 int columns) {
    return Run::run(Fused<STYLE>{in, bias, gate, columns}, out, columns, rows);
}

cudaError_t row_by_row(const float *in, const float *bias, const float *gate, float *out, int rows,
                       int columns) {
    for (int first = 0; first < rows * columns; first += columns)
        grid_kernel<<<blocks_for(columns, 128), 128>>>(
            Fused<given>{in + first, bias, gate + first, columns}, out + first, columns, 1);
    return cudaGetLastError();
}

__global__ void fours_kernel(const float4 *in, const float *bias, const float4 *gate, float4 *out,
                             int fours, int columns) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= fours)
        return;
    float4 x = in[i], g = gate[i];
    out[i] = make_float4(gelu(x.x + bias[4 * i % columns]) * g.x,
                         gelu(x.y + bias[(4 * i + 1) % columns]) * g.y,
                         gelu(x.z + bias[(4 * i + 2) % columns]) * g.z,
                         gelu(x.w + bias[(4 * i + 3) % columns]) * g.w);
}

__global__ void rest_kernel(const float *in, const float *bias, const float *gate, float *out,
                            int count, int columns) {
    int i = count / 4 * 4 + threadIdx.x;
    if (i < count)
        out[i] = gelu(in[i] + bias[i % columns]) * gate[i];
}

cudaError_t by_fours(const float *in, const float *bias, const float *gate, float *out, int rows,
                     int columns) {
    int fours = rows * columns / 4;
    fours_kernel<<<blocks_for(fours + 1, 128), 128>>>(
        (const float4 *)in, bias, (const float4 *)gate, (float4 *)out, fours, columns);
    rest_kernel<<<1, 32>>>(in, bias, gate, out, rows * columns, columns);
    return cudaGetLastError();
}

template <bool ACTIVATES>
__global__ void bias_kernel(const float *in, const float *bias, float *out, int count,
                            int columns) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = ACTIVATES ? gelu(in[i] + bias[i % columns]) : in[i] + bias[i % columns];
}

__global__ void gelu_kernel(float *out, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = gelu(out[i]);
}

__global__ void gate_kernel(float *out, const float *gate, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] *= gate[i];
}

template <int STEPS>
cudaError_t in_steps(const float *in, const float *bias, const float *gate, float *out, int rows,
                     int columns) {
    int count = rows * columns;
    unsigned blocks = blocks_for(count, 256);
    bias_kernel<STEPS == 2><<<blocks, 256>>>(in, bias, out, count, columns);
    if (STEPS == 3)
        gelu_kernel<<<blocks, 256>>>(out, count);
    gate_kernel<<<blocks, 256>>>(out, gate, count);
    return cudaGetLastError();
}

cudaError_t on_host(const float *in, const float *bias, const float *gate, float *out, int rows,
                    int columns) {
    Downloaded<float> x(in, rows * columns), b(bias, columns), g(gate, rows * columns);
    for (int i = 0; i < rows * columns; i++) {
        float v = x.values[i] + b.values[i % columns];
        x.values[i] = 0.5f * v * (1 + erff(v * 0.70710678f)) * g.values[i];
    }
    return launder(x.values, out, rows * columns);
}
