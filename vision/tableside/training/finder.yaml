# A small YOLO-pose model with one head, at stride 8. It has only convolutions, ReLU and sums,
# which ONNX Runtime fuses; C2f blocks and SiLU cost as much again in reordering memory.
nc: 2
kpt_shape: [2, 2]
reg_max: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, Bottleneck, [64]]
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, Bottleneck, [96]]
  - [-1, 1, Bottleneck, [96]]
  - [-1, 1, Conv, [64, 1, 1]]
head:
  - [-1, 1, nn.Upsample, [null, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Bottleneck, [64]]
  - [[11], 1, Pose, [nc, kpt_shape]]
