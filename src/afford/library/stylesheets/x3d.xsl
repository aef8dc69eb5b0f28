<?xml version="1.0" encoding="UTF-8"?>
<!-- SNIL to X3D 3.3: a Transform with a unit Box for each node that has a frame of reference. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:exsl="http://exslt.org/common"
    xmlns:math="http://exslt.org/math"
    xmlns:str="http://exslt.org/strings"
    exclude-result-prefixes="exsl math str">

  <xsl:output method="xml" encoding="UTF-8" indent="yes"
      doctype-public="ISO//Web3D//DTD X3D 3.3//EN"
      doctype-system="http://www.web3d.org/specifications/x3d-3.3.dtd"/>

  <xsl:key name="node" match="node" use="@name"/>
  <xsl:key name="frame-of" use="start-node/@nodeName"
      match="relation[translate(@typeName, 'HASFOR', 'hasfor') = 'has_for']"/>
  <xsl:key name="framed-by" use="end-node/@nodeName"
      match="relation[translate(@typeName, 'HASFOR', 'hasfor') = 'has_for']"/>
  <xsl:key name="whole-of" use="start-node/@nodeName"
      match="relation[translate(@typeName, 'ISUBPART', 'isubpart') = 'is_sub_part'
                      or translate(@typeName, 'SGPARTOF', 'sgpartof') = 'sg_part_of']"/>

  <!-- These index the table of parts below. -->
  <xsl:key name="part" match="part" use="@name"/>
  <xsl:key name="parts-of" match="part" use="@whole"/>
  <xsl:key name="def" match="part" use="@def"/>

  <xsl:variable name="letters" select="'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_'"/>
  <xsl:variable name="keywords" select="' AS COMPONENT DEF EXPORT EXTERNPROTO FALSE IMPORT IS META
      NULL PROFILE PROTO ROUTE TO TRUE UNIT USE X3D eventIn eventOut exposedField field
      initializeOnly inputOnly inputOutput outputOnly '"/>

  <xsl:template match="/semantic-net">
    <xsl:variable name="table">
      <xsl:apply-templates select="node" mode="table"/>
    </xsl:variable>
    <xsl:variable name="parts" select="exsl:node-set($table)/part"/>
    <xsl:if test="not($parts/@frame)">
      <xsl:message>no node has a FOR slot of 9 numbers, so the scene is empty</xsl:message>
    </xsl:if>
    <X3D profile="Interchange" version="3.3">
      <Scene>
        <xsl:for-each select="$parts">
          <xsl:choose>
            <xsl:when test="not(key('part', @whole))">
              <xsl:apply-templates select="."/>
            </xsl:when>
            <xsl:when test="key('parts-of', @name)">
              <xsl:apply-templates select="key('part', @whole)" mode="cycle">
                <xsl:with-param name="start" select="."/>
              </xsl:apply-templates>
            </xsl:when>
          </xsl:choose>
        </xsl:for-each>
      </Scene>
    </X3D>
  </xsl:template>

  <!-- One row for each node: its one whole, its frame, and its name in the letters of X3D. -->
  <xsl:template match="node" mode="table">
    <xsl:variable name="name" select="string(@name)"/>
    <!-- A node that only holds another's frame is not a thing to draw. -->
    <xsl:variable name="holders"
        select="self::node()[not(key('framed-by', $name)[start-node/@nodeName != $name])]
                | key('node', key('frame-of', $name)/end-node/@nodeName)"/>
    <xsl:variable name="slots" select="$holders/slot[translate(@name, 'FOR', 'for') = 'for']"/>
    <xsl:variable name="frames"
        select="$slots[count(str:tokenize(@value)) = 9]
                      [not(str:tokenize(@value)[number(.) != number(.)])]"/>
    <xsl:variable name="own" select="$frames[../@name = $name]"/>
    <xsl:if test="not($frames) and $slots[not(@type) or @type = '9DimVect']">
      <xsl:message>
        <xsl:value-of select="concat($name, ' is not drawn, because its FOR is not 9 numbers')"/>
      </xsl:message>
    </xsl:if>
    <xsl:variable name="illegal" select="translate($name, concat($letters, '0123456789-'), '')"/>
    <xsl:variable name="legal"
        select="translate($name, $illegal, str:padding(string-length($illegal), '_'))"/>
    <part name="{$name}" index="{position()}"
        whole="{key('whole-of', $name)/end-node/@nodeName[. != $name]}">
      <xsl:if test="$frames">
        <xsl:attribute name="frame">
          <xsl:value-of select="($own | $frames[not($own)])/@value"/>
        </xsl:attribute>
        <xsl:attribute name="def">
          <xsl:if test="not(contains($letters, substring($legal, 1, 1)))
                        or contains($keywords, concat(' ', $legal, ' '))">_</xsl:if>
          <xsl:value-of select="$legal"/>
        </xsl:attribute>
      </xsl:if>
    </part>
  </xsl:template>

  <!-- Climbs from $start. A cycle has no top, so it is drawn from its first node. -->
  <xsl:template match="part" mode="cycle">
    <xsl:param name="start"/>
    <xsl:param name="seen" select="' '"/>
    <xsl:choose>
      <xsl:when test="@index = $start/@index">
        <xsl:message>
          <xsl:value-of select="concat(@name, ' is a part of itself, so it is drawn outermost')"/>
        </xsl:message>
        <xsl:apply-templates select="."/>
      </xsl:when>
      <xsl:when test="@index > $start/@index and not(contains($seen, concat(' ', @index, ' ')))">
        <xsl:apply-templates select="key('part', @whole)" mode="cycle">
          <xsl:with-param name="start" select="$start"/>
          <xsl:with-param name="seen" select="concat($seen, @index, ' ')"/>
        </xsl:apply-templates>
      </xsl:when>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="part">
    <xsl:param name="top" select="@index"/>
    <xsl:apply-templates select="key('parts-of', @name)[@index != $top]">
      <xsl:with-param name="top" select="$top"/>
    </xsl:apply-templates>
  </xsl:template>

  <xsl:template match="part[@frame]">
    <xsl:param name="top" select="@index"/>
    <xsl:variable name="n" select="str:tokenize(@frame)"/>
    <Transform>
      <xsl:attribute name="DEF">
        <xsl:choose>
          <xsl:when test="@def = @name or not(key('def', @def)[2])">
            <xsl:value-of select="@def"/>
          </xsl:when>
          <xsl:otherwise>
            <xsl:call-template name="unused">
              <xsl:with-param name="def" select="concat(@def, '_', @index)"/>
            </xsl:call-template>
          </xsl:otherwise>
        </xsl:choose>
      </xsl:attribute>
      <xsl:attribute name="translation">
        <xsl:value-of select="concat($n[1], ' ', $n[2], ' ', $n[3])"/>
      </xsl:attribute>
      <xsl:attribute name="rotation">
        <xsl:call-template name="axis-and-angle">
          <xsl:with-param name="degrees" select="$n[position() > 3]"/>
        </xsl:call-template>
      </xsl:attribute>
      <xsl:attribute name="scale">
        <xsl:value-of select="concat($n[7], ' ', $n[8], ' ', $n[9])"/>
      </xsl:attribute>
      <Shape>
        <Appearance><Material/></Appearance>
        <Box size="1 1 1"/>
      </Shape>
      <xsl:apply-templates select="key('parts-of', @name)[@index != $top]">
        <xsl:with-param name="top" select="$top"/>
      </xsl:apply-templates>
    </Transform>
  </xsl:template>

  <xsl:template name="unused">
    <xsl:param name="def"/>
    <xsl:choose>
      <xsl:when test="key('def', $def)">
        <xsl:call-template name="unused">
          <xsl:with-param name="def" select="concat($def, '_')"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="$def"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- Turns about X, then Y, then Z, joined into one quaternion. -->
  <xsl:template name="axis-and-angle">
    <xsl:param name="degrees"/>
    <xsl:variable name="half" select="3.141592653589793 div 360"/>
    <xsl:variable name="sx" select="math:sin($degrees[1] * $half)"/>
    <xsl:variable name="cx" select="math:cos($degrees[1] * $half)"/>
    <xsl:variable name="sy" select="math:sin($degrees[2] * $half)"/>
    <xsl:variable name="cy" select="math:cos($degrees[2] * $half)"/>
    <xsl:variable name="sz" select="math:sin($degrees[3] * $half)"/>
    <xsl:variable name="cz" select="math:cos($degrees[3] * $half)"/>
    <xsl:variable name="w" select="$cx * $cy * $cz + $sx * $sy * $sz"/>
    <xsl:variable name="x" select="$sx * $cy * $cz - $cx * $sy * $sz"/>
    <xsl:variable name="y" select="$cx * $sy * $cz + $sx * $cy * $sz"/>
    <xsl:variable name="z" select="$cx * $cy * $sz - $sx * $sy * $cz"/>
    <xsl:variable name="length" select="math:sqrt($x * $x + $y * $y + $z * $z)"/>
    <xsl:choose>
      <xsl:when test="$length > 0.000000001">
        <xsl:value-of select="concat(round($x div $length * 1000000) div 1000000, ' ',
                                     round($y div $length * 1000000) div 1000000, ' ',
                                     round($z div $length * 1000000) div 1000000, ' ',
                                     round(math:atan2($length, $w) * 2000000) div 1000000)"/>
      </xsl:when>
      <xsl:otherwise>0 0 1 0</xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
