#!/usr/bin/env bash
set -euo pipefail
# TensorFlow's wheel would not look for CUDA's libraries, nor its device code, in this environment.
mkdir -p "$CONDA_PREFIX"/{etc/conda/activate.d,nvvm/libdevice}
ln -sf ../../lib/libdevice.10.bc "$CONDA_PREFIX/nvvm/libdevice/"
cat > "$CONDA_PREFIX/etc/conda/activate.d/tensorflow-cuda.sh" << 'END'
export LD_LIBRARY_PATH="$CONDA_PREFIX/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export XLA_FLAGS="--xla_gpu_cuda_data_dir=$CONDA_PREFIX"
END
