<?php

echo $title;
echo $id;
