<?xml version="1.0"?>
<ruleset name="php-scheduler">
    <file>.</file>
    <exclude-pattern type="relative">^(target|modules|vendor)/*</exclude-pattern>
    <!-- What run-tests.php extracts from a phpt file. -->
    <exclude-pattern type="relative">^php-tests/*.php$</exclude-pattern>
    <arg name="basepath" value="."/>
    <arg name="extensions" value="php,inc/php,phpt/php"/>
    <arg value="s"/>

    <rule ref="PSR12"/>

    <!-- A phpt file is one program between section markers, followed by its output. -->
    <rule ref="PSR12.Files.FileHeader.HeaderPosition">
        <exclude-pattern>*.phpt</exclude-pattern>
    </rule>
    <rule ref="PSR12.Files.OpenTag">
        <exclude-pattern>*.phpt</exclude-pattern>
    </rule>
    <rule ref="Generic.Files.LineLength">
        <exclude-pattern>*.phpt</exclude-pattern>
    </rule>
    <rule ref="PSR1.Files.SideEffects">
        <exclude-pattern>*.phpt</exclude-pattern>
    </rule>

    <!-- Tests and the stub declare many classes in one file. -->
    <rule ref="PSR1.Classes.ClassDeclaration">
        <exclude-pattern>*.phpt</exclude-pattern>
        <exclude-pattern>*.stub.php</exclude-pattern>
    </rule>
</ruleset>
