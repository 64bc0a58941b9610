<?php

echo strtoupper(trim(' hello '));
