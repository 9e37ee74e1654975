"""Writes this folder's tables with polars and pyarrow. plaintable_test.go states their rows."""

import os

import polars as pl
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet

os.chdir(os.path.dirname(os.path.abspath(__file__)))

START = "lnsg1gsnl/1r5b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B5R1/LNSG1GSNL b - 1"
SECOND = "lnsg1gsnl/1r5b1/ppppppppp/9/4K4/7P1/PPPPPPP1P/1B5R1/LNSG1GSNL w - 2"
BARE = "9/9/9/9/4K4/9/9/9/9 b Pp 7"
ROWS = {
    "game": [3, 3, 3, 4, 4, 5],
    "move": ["2g2f", "3c3d", None, "P*1b", "2g2f", None],
    "sfen": [START, SECOND, None, BARE, SECOND, START],
    "outcome": [1, -1, 1, 0, None, None],
    "score": [None, -35, 1, 31999, 120, None],
}
frame, table = pl.DataFrame(ROWS), pa.table(ROWS)


def save(name, schema, batches, form=pa.ipc.new_file, **options):
    with form(name + ".arrow", schema, options=pa.ipc.IpcWriteOptions(**options)) as out:
        for batch in batches:
            out.write(batch)


def save_table(name, data, **options):
    save(name, data.schema, data.to_batches(max_chunksize=4), **options)


def retyped(**types):
    return pa.table({name: table[name].cast(types.get(name, table[name].type)) for name in ROWS})


for codec in ("uncompressed", "lz4", "zstd"):
    frame.write_ipc(f"polars-{codec}.arrow", compression=codec)
frame.write_ipc_stream("polars-stream.arrow", compression="lz4")
frame.write_ipc("polars-large-strings.arrow", compat_level=pl.CompatLevel.oldest())
frame.lazy().with_columns(pl.col("sfen", "move").cast(pl.Categorical)).sink_ipc("polars-categorical.arrow")
frame.select(
    pl.struct("move", "game").alias("pair"),
    pl.concat_list("sfen", "sfen").alias("list"),
    pl.lit(None).alias("nothing"),
    pl.col("game").cast(pl.Int128).alias("wide"),
    pl.all(),
).write_ipc("polars-nested.arrow", compression="zstd")

save_table("pyarrow-lz4", table, compression="lz4")
save_table("pyarrow-stream-zstd", table, form=pa.ipc.new_stream, compression="zstd")
save_table("pyarrow-views", retyped(sfen=pa.string_view(), game=pa.uint8(), outcome=pa.int16(), score=pa.int32()))
save_table("pyarrow-floats", retyped(game=pa.float64(), outcome=pa.float32(), score=pa.float64()))

decimals = {"game": pa.decimal128(38, 0), "outcome": pa.decimal32(2, 1), "score": pa.decimal256(60, 40)}
save_table("pyarrow-decimals", pa.table({name: pa.array(values, decimals.get(name)) for name, values in ROWS.items()}))
save_table("pyarrow-float16", retyped(game=pa.float16(), outcome=pa.float16()))
save_table("old/file", table, use_legacy_format=True, metadata_version=pa.ipc.MetadataVersion.V4)
save_table("old/stream", table, form=pa.ipc.new_stream, use_legacy_format=True, metadata_version=pa.ipc.MetadataVersion.V4)
options = pa.ipc.IpcWriteOptions(compression="lz4", metadata_version=pa.ipc.MetadataVersion.V4)
with pa.ipc.new_file("old/compressed.arrow", table.schema, options=options) as writer:
    writer.write_batch(table.to_batches()[0], custom_metadata={"ARROW:experimental_compression": "lz4"})
pyarrow.feather.write_feather(table, "old/feather.arrow", version=1)

# Each batch brings its own dictionary, as a replacement or as an addition.
pieces = [table.slice(0, 2), table.slice(2)]
replaced = [p.set_column(2, "sfen", p["sfen"].dictionary_encode()) for p in pieces]
save("pyarrow-dictionary-replaced", replaced[0].schema, replaced, form=pa.ipc.new_stream)
grown = [
    p.set_column(2, "sfen", pa.DictionaryArray.from_arrays(pa.array(indices, pa.int8()), values))
    for p, indices, values in zip(pieces, ([0, 1], [None, 2, 1, 0]), ([START, SECOND], [START, SECOND, BARE]), strict=True)
]
save("pyarrow-dictionary-grown", grown[0].schema, grown, emit_dictionary_deltas=True, compression="zstd")

pyarrow.parquet.write_table(table.select(["outcome"]), "table.parquet")
