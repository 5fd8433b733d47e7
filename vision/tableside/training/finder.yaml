# A small YOLO-pose model with one head, at stride 8.
nc: 2
kpt_shape: [2, 2]
reg_max: 8
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, C2f, [32, true]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, C2f, [64, true]]
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, C2f, [96, true]]
  - [-1, 1, SPPF, [96, 5]]
head:
  - [-1, 1, nn.Upsample, [null, 2, nearest]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, C2f, [64]]
  - [[10], 1, Pose, [nc, kpt_shape]]
