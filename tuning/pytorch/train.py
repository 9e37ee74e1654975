"""Trains oneking's network in PyTorch, on a GPU if there is one. See docs/pytorch.md."""

import argparse
import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional


class Network(nn.Module):
    """The engine's network. Its state_dict holds the tensors of `oneking weights export`."""

    views: Tensor

    def __init__(self, like: dict[str, Tensor], width: int, layer_gain: float) -> None:
        """Makes a random network, with the inputs and the layers of an exported one."""
        super().__init__()
        self.register_buffer("views", like["views"])
        self.input_weight = nn.Parameter(torch.empty(len(self.views), width).uniform_(-0.02, 0.02))
        self.input_bias = nn.Parameter(torch.full((width,), 0.25))
        mover = torch.empty(width).uniform_(-0.2, 0.2)
        self.output_weight = nn.Parameter(torch.stack([mover, -mover]))
        self.output_bias = nn.Parameter(torch.zeros(1))
        self.layer_gain, self.layer_units = layer_gain, len(like.get("layer_bias", []))
        if self.layer_units:
            self.layer_weight = nn.Parameter(torch.empty(self.layer_units, 2 * width).uniform_(-0.25, 0.25))
            self.layer_bias = nn.Parameter(torch.full((self.layer_units,), 0.25))
            self.layer_output_weight = nn.Parameter(torch.empty(self.layer_units).uniform_(-0.1, 0.1))

    def forward(self, inputs: Tensor, offsets: Tensor) -> Tensor:
        """Takes the positions' inputs end to end, and where each position's inputs begin."""
        sums = [functional.embedding_bag(rows, self.input_weight, offsets, mode="sum") for rows in self.views[inputs].T]
        active = (torch.stack(sums) + self.input_bias).clamp(0, 1).square()
        hidden = torch.cat([active[0] + active[1], active[2] + active[3]], dim=1)  # the mover's views, then the opponent's
        output = hidden @ self.output_weight.flatten() + self.output_bias
        if self.layer_units:
            layer = functional.linear(hidden, self.layer_weight, self.layer_bias).relu()
            output = output + self.layer_gain * layer @ self.layer_output_weight
        return output


class Positions:
    """A table of `oneking data features`, in memory."""

    def __init__(self, path: Path, device: torch.device) -> None:
        table = pa.ipc.open_file(pa.memory_map(str(path))).read_all()
        self.metadata = {key.decode(): value.decode() for key, value in table.schema.metadata.items()}
        self.inputs = table["inputs"].cast(pa.large_list(pa.uint16())).combine_chunks()
        self.targets = torch.tensor(table["target"].to_numpy())
        held_out = torch.tensor(table["validation"].to_numpy())
        self.training, self.validation = torch.where(~held_out)[0], torch.where(held_out)[0]
        self.device = device

    def batch(self, rows: Tensor) -> list[Tensor]:
        """Returns the inputs, the offsets and the targets of some rows."""
        lists = self.inputs.take(rows.numpy())
        inputs, offsets = (torch.from_numpy(a.to_numpy().astype(np.int32)) for a in (lists.flatten(), lists.offsets[:-1]))
        return [t.to(self.device) for t in (inputs, offsets, self.targets[rows])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("features", type=Path, help="from oneking data features")
    parser.add_argument("start", type=Path, help="from oneking weights export")
    parser.add_argument("out", type=Path, help="for oneking weights import")
    parser.add_argument("--width", type=int, help="begin from random weights of this width, with the start's inputs and layers")
    parser.add_argument("--epochs", type=int, default=3, help="passes over the data")
    parser.add_argument("--batch-size", type=int, default=4096, help="positions in a step")
    parser.add_argument("--learning-rate", type=float, default=0.001, help="at the schedule's peak")
    parser.add_argument("--weight-decay", type=float, default=0.1, help="AdamW's")
    parser.add_argument("--seed", type=int, default=0, help="decides the first weights and the order")
    args = parser.parse_args()
    if args.out.exists():
        parser.error(f"{args.out} exists")

    torch.manual_seed(args.seed)
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    data, start = Positions(args.features, device), load_file(args.start)
    with safe_open(args.start, "pt") as file:
        metadata = file.metadata()
    if int(data.metadata["inputs"]) != len(start["views"]):
        parser.error("the table is for other inputs: give data features the same --weights that you exported")
    model = Network(start, args.width or len(start["input_bias"]), float(metadata["layer_gain"])).to(device)
    if args.width:
        metadata.pop("hash", None)  # which would make the start its parent
    else:
        model.load_state_dict(start)
    logit_scale, limit = float(metadata["logit_scale"]), float(metadata["max_weight"])

    def loss(rows: Tensor) -> Tensor:
        inputs, offsets, targets = data.batch(rows)
        return functional.binary_cross_entropy_with_logits(logit_scale * model(inputs, offsets), targets)

    @torch.no_grad()
    def validate() -> float | None:
        if len(data.validation) == 0:
            return None
        return sum(loss(rows).item() * len(rows) for rows in torch.split(data.validation, args.batch_size)) / len(data.validation)

    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=args.weight_decay)
    steps = args.epochs * len(torch.split(data.training, args.batch_size))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, args.learning_rate, total_steps=steps, cycle_momentum=False)
    held_out = validate()
    print(f"{len(data.training)} positions on {device}; validation loss {held_out}")
    for epoch in range(args.epochs):
        for rows in torch.split(data.training[torch.randperm(len(data.training))], args.batch_size):
            optimizer.zero_grad()
            loss(rows).backward()
            optimizer.step()
            schedule.step()
            for parameter in model.parameters():
                parameter.data.clamp_(-limit, limit)  # the range of the engine's integers
        held_out = validate()
        print(f"epoch {epoch + 1}: validation loss {held_out}")

    record = json.loads(data.metadata["training"]) | {"validation_loss": held_out}
    record["settings"] |= {name: str(value) for name, value in vars(args).items() if isinstance(value, int | float)}
    save_file(model.state_dict(), args.out, metadata | {"rules": data.metadata["rules"], "training": json.dumps(record)})


if __name__ == "__main__":
    main()
