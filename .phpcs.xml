<?xml version="1.0"?>
<ruleset name="phast">
    <description>PSR-12 for all PHP but the parser's test inputs.</description>
    <file>.</file>
    <arg name="extensions" value="php"/>
    <exclude-pattern type="relative">^(target/|tests/cases/|tests/printer/stored/|tests/flow/get_to_echo|tests/flow/included/)</exclude-pattern>
    <rule ref="PSR12"/>
    <!-- A script declares its functions and then runs. -->
    <rule ref="PSR1.Files.SideEffects">
        <include-pattern>*/bindings/c/php/*</include-pattern>
        <include-pattern>*/bindings/php/util.php</include-pattern>
    </rule>
    <!-- Nothing loads the classes of a test script. -->
    <rule ref="PSR1.Classes.ClassDeclaration">
        <exclude-pattern>*/tests/flow/*</exclude-pattern>
    </rule>
</ruleset>
