name: gaussian-lectures
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<0.12
  - chardet>=7.4.3,<8
  - ipywidgets>=8.1.5,<9
  - jupyterlab>=4.6,<5
  - matplotlib-base>=3.10,<4
  - nbclient>=0.10,<1
  - numpy>=2.0,<3
  - openpyxl>=3.1.5,<4
  - pandas>=2.2.3,<4
  - scipy>=1.14,<2
  - threadpoolctl>=3.5,<4
  - pip
  - pip:
      - --editable .
