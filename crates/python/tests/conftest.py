import os

# scanpy's neighbours would take longer to compile than all the tests take to run.
os.environ["NUMBA_DISABLE_JIT"] = "1"
