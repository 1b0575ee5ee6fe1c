/// The street suffixes of USPS Publication 28, appendix C1, with a few spellings from elsewhere. Bars part the suffixes,
/// and the first spelling of each is the one that Bolt compares.
enum PostalSuffixes {
  /// These mark a street, and people often leave them out.
  static let types = """
    aly alley ally|arc arcade|ave avenue av aven avenu avn avnue|bnd bend|blvd boulevard boul boulv bd blv|\
    br branch brnch|byp bypass bypa bypas byps|cswy causeway causwa causway|cir circle circ circl crcl crcle|\
    cmn common|ct court crt|cv cove|cres crescent crsent crsnt|xing crossing crssng|dr drive driv drv|\
    expy expressway exp expr express expw expwy|ext extension extn extnsn|fwy freeway freewy frway frwy|\
    gdns gardens grdns|gln glen|grv grove grov|hts heights ht|hwy highway hw highwy hiway hiwy hway|\
    holw hollow hllw hollows holws|jct junction jction jctn junctn juncton|lndg landing lndng|ln lane|loop loops lp|\
    mews|mtwy motorway|pkwy parkway parkwy pkway pky parkways pkwys|pass|path paths|pike pikes|pl place|\
    plz plaza plza|rdg ridge rdge|rd road|rte route rt|row|rue|run|skwy skyway|sq square sqr sqre squ|\
    st street str strt|stra stravenue strav straven stravn strvn strvnue|ter terrace terr tce|\
    trwy throughway thruway|trce trace traces|trfy trafficway|trl trail trails trls|tpke turnpike tpk trnpk turnpk|\
    walk walks|way wy
    """

  /// These as often end the name of a park or a creek, or stand within a street's, so they count as part of the name.
  /// They are compared in full, so that Brook Field is Brookfield.
  static let partsOfNames = """
    annex anex annx anx|bayou bayoo byu|beach bch|bluff bluf blf|bluffs blfs|bottom bot bottm btm|bridge brdge brg|\
    brook brk|brooks brks|burg bg|burgs bgs|camp cmp cp|canyon canyn cnyn cyn|cape cpe|\
    center cen cent centr centre cnter cntr ctr|centers ctrs|circles cirs|cliff clf|cliffs clfs|club clb|\
    commons cmns|corner cor|corners cors|course crse|courts cts|coves cvs|creek crk|crest crst|crossroad xrd|\
    crossroads xrds|curve curv|dale dl|dam dm|divide div dvd dv|drives drs|estate est|estates ests|extensions exts|\
    fall|falls fls|ferry frry fry|field fld|fields flds|flat flt|flats flts|ford frd|fords frds|forest forests frst|\
    forge forg frg|forges frgs|fork frk|forks frks|fort frt ft|garden gardn grden grdn gdn|\
    gateway gatewy gatway gtway gtwy|glens glns|green grn|greens grns|groves grvs|\
    harbor harb harbr hrbor hbr harbour|harbors hbrs|haven hvn|hill hl|hills hls|inlet inlt|island islnd is|\
    islands islnds iss|isle isles|junctions jctns jcts|key ky|keys kys|knoll knol knl|knolls knls|lake lk|lakes lks|\
    land|light lgt|lights lgts|loaf lf|lock lck|locks lcks|lodge ldge lodg ldg|mall|manor mnr|manors mnrs|meadow mdw|\
    meadows medows mdws|mill ml|mills mls|mission missn mssn msn|mount mnt mt|mountain mntain mntn mountin mtin mtn|\
    mountains mntns mtns|neck nck|orchard orchrd orch|oval ovl|overpass opas|park parks prk pk|passage psge|pine pne|\
    pines pnes|plain pln|plains plns|point pt|points pts|port prt|ports prts|prairie prr pr|radial rad radiel radl|\
    ramp|ranch ranches rnchs rnch|rapid rpd|rapids rpds|rest rst|ridges rdgs|river rivr rvr riv|roads rds|shoal shl|\
    shoals shls|shore shoar shr|shores shoars shrs|spring spng sprng spg|springs spngs sprngs spgs|spur spurs|\
    squares sqrs sqs|station statn stn sta|stream streme strm|streets sts|summit sumit sumitt smt|\
    track tracks trk trks trak|tunnel tunel tunls tunnels tunnl tunl|underpass upas|union un|unions uns|\
    valley vally vlly vly|valleys vlys|viaduct vdct viadct|view vw|views vws|village vill villag villg villiage vlg|\
    villages vlgs|ville vl|vista vist vst vsta vis|wall|ways|well wl|wells wls
    """
}
