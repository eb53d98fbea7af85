"""The expert's weights are small integers. These are the integers that stand for 1."""

ROW_SCALE = 64
OUTPUT_SCALE = 256
SCORE_SCALE = ROW_SCALE * OUTPUT_SCALE
