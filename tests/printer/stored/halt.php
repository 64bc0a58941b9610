<?php

f(...);
__halt_compiler();