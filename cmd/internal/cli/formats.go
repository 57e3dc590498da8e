package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A fileFormat is what an output holds.
type fileFormat struct {
	name       string
	extensions []string // the usual one first
}

var (
	csvFile       = fileFormat{"CSV", []string{".csv"}}
	jsonLinesFile = fileFormat{"JSON Lines", []string{".jsonl", ".ndjson"}}
	htmlFile      = fileFormat{"HTML", []string{".html", ".htm"}}
	textFile      = fileFormat{"plain text", []string{".txt"}}
)

// wellKnown are the extensions that promise a format. That leaves out .txt, since all of ours are text.
var wellKnown = strings.Fields(`
	.csv .tsv .json .jsonl .ndjson .xml .yaml .yml .toml .html .htm .md .tex .sql
	.parquet .pq .arrow .feather .avro .orc .npy .npz .pkl .pickle .h5 .hdf5 .nc .mat .rds .rdata .dta .sav
	.pt .pth .safetensors .tfrecord .msgpack .cbor .bson .db .sqlite .sqlite3 .duckdb
	.xls .xlsx .xlsm .xlsb .ods .numbers .doc .docx .odt .rtf .pages .ppt .pptx .epub .pdf .ps .eps
	.png .jpg .jpeg .gif .svg .webp .bmp .tif .tiff
	.gz .gzip .tgz .bz2 .xz .lzma .lz4 .zst .zstd .br .zip .7z .rar .tar`)

// parsePath reads the name of a file to write in this format. It refuses one that promises another.
func (f fileFormat) parsePath(path string) (string, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if slices.Contains(wellKnown, extension) && !slices.Contains(f.extensions, extension) {
		return "", fmt.Errorf("%q would hold %s, which is not what %s means: end its name in %s", path, f.name, extension, f.extensions[0])
	}
	return parsePath(path)
}
