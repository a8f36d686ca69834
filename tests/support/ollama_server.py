"""A real Ollama on loopback, with the smallest chat model that there is."""

import os
import shutil
import subprocess

from huggingface_hub import snapshot_download

from support import ROOT, free_port, listening, wait_for

PREFIX = ROOT / ".ollama"
WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL = "smallest"


def program():
    if found := shutil.which("ollama") or shutil.which("ollama", path=PREFIX / "bin"):
        return found
    assert shutil.which("micromamba"), "Install Ollama, or micromamba to fetch it with."
    subprocess.run(["micromamba", "create", "-yq", "-p", PREFIX, "-c", "conda-forge", "ollama=0.24*=cpu*"], check=True)
    return PREFIX / "bin" / "ollama"


class OllamaServer:
    """It has its own port and its own models, so an Ollama that is already running is left alone."""

    def __init__(self, home):
        ollama = program()
        port = free_port()
        self.url = f"http://127.0.0.1:{port}/v1"
        own = {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_MODELS": str(home / "models"), "OLLAMA_NO_CLOUD": "1"}
        environment = os.environ | own | {"HOME": str(home), "OLLAMA_CONTEXT_LENGTH": "4096"}
        # Ollama follows no links, and the download is made of them.
        files = snapshot_download(WEIGHTS, allow_patterns=["*.json", "model.safetensors"], ignore_patterns=["*/*"])
        shutil.copytree(files, home / "weights")
        (home / "Modelfile").write_text("FROM ./weights\nPARAMETER num_thread 1\nPARAMETER seed 1\n")
        with (home / "log").open("w") as log:
            self.process = subprocess.Popen([ollama, "serve"], env=environment, stdout=log, stderr=log)
        try:
            wait_for(lambda: listening(port))
            subprocess.run([ollama, "create", MODEL], cwd=home, env=environment, check=True, capture_output=True)
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self.process.terminate()
        self.process.wait()
